version: "2"
linters:
  default: standard
  enable: [copyloopvar, durationcheck, errorlint, misspell, nilerr, nolintlint, unconvert, usetesting, wastedassign]
  settings:
    errcheck:
      # A failed write to a terminal or a buffer, or to close what holds no data of ours, leaves nothing to do.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
        - os.RemoveAll
        - (io/fs.File).Close
        - (*text/tabwriter.Writer).Flush
        - (*github.com/fsnotify/fsnotify.Watcher).Close
        - (*github.com/gofrs/flock.Flock).Close
    misspell:
      ignore-rules: [neighbours]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
