package console

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// IsSameFile reports whether a path leads to a file that is open, as /dev/stdout does to standard output.
func IsSameFile(path string, open *os.File) bool {
	named, err := os.Stat(path)
	if err != nil {
		return false
	}
	info, err := open.Stat()
	return err == nil && os.SameFile(named, info)
}

// IsStream reports whether a path leads to a device, a pipe, or a file that the shell has opened for this process.
// To replace such a file would undo the shell's ">>".
func IsStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	return !info.Mode().IsRegular() || standardStream(path) != nil || namesDescriptor(path)
}

// standardStream is standard output or standard error if the path leads there, and otherwise nil.
func standardStream(path string) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if IsSameFile(path, stream) {
			return stream
		}
	}
	return nil
}

// namesDescriptor holds for /dev/fd/3, and for links to it. The path exists, so its links do not loop.
func namesDescriptor(path string) bool {
	descriptors, err := filepath.EvalSymlinks("/dev/fd")
	if err != nil {
		return false
	}
	for {
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return false
		}
		if folder == descriptors {
			return true
		}
		path, err = os.Readlink(path)
		if err != nil {
			return false
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
	}
}

func appendToStream(path string, contents []byte) error {
	// Opening a standard stream again would lose its position, and fails for a socket.
	stream := standardStream(path)
	if stream != nil {
		_, err := stream.Write(contents)
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(contents)
	return errors.Join(err, file.Close())
}

// YieldStdout leaves standard output to an output file that leads there: until the next Prepare, all else goes to
// standard error. A terminal, or the null device, takes both.
func (c *Console) YieldStdout(outputs ...string) {
	info, err := os.Stdout.Stat()
	if err != nil || info.Mode()&fs.ModeCharDevice != 0 {
		return
	}
	if slices.ContainsFunc(outputs, func(path string) bool { return IsSameFile(path, os.Stdout) }) {
		*c.Out = *c.Err
		c.Lab.Stdout = c.Err.Out
	}
}
