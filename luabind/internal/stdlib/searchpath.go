package stdlib

import (
	"os"
	"strings"
)

// systemPath is where Debian's lua5.1 looks for installed modules.
const systemPath = "/usr/local/share/lua/5.1/?.lua;/usr/local/share/lua/5.1/?/init.lua;" +
	"/usr/local/lib/lua/5.1/?.lua;/usr/local/lib/lua/5.1/?/init.lua;" +
	"/usr/share/lua/5.1/?.lua;/usr/share/lua/5.1/?/init.lua"

// packageConfig lists the separators of folders and of templates, and the marks that a template may hold.
const packageConfig = string(os.PathSeparator) + "\n;\n?\n!\n-"

// searchPath is the first value of package.path. The host's templates lead, so that no installed module hides one that
// lies beside the script.
func (c Config) searchPath() string {
	if !c.Trusted {
		return c.PackagePath
	}
	installed, isSet := os.LookupEnv("LUA_PATH")
	if !isSet {
		installed = systemPath
	}
	installed = strings.ReplaceAll(installed, ";;", ";"+systemPath+";")
	return strings.Trim(c.PackagePath+";"+strings.Trim(installed, ";"), ";")
}
