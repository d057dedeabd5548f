//go:build !linux

package cli

// spareMemory is not known here.
func spareMemory(int64) int64 { return 0 }

func spareAddresses() {}
