//go:build unix && !aix && !solaris

package store

import (
	"os"
	"syscall"
)

// lock reports false if another process has locked the file. A file system that has
// no locks does not stand in the way.
func lock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != syscall.EWOULDBLOCK
}
