//go:build !unix || aix || solaris

package store

import "os"

func lock(*os.File) bool { return true }
