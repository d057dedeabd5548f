package cli

import (
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

// spareMemory returns most of the bytes that the machine, the process's control group and its
// resource limits allow to Go's runtime, which has mapped so many already. Zero means unknown.
func spareMemory(mapped int64) int64 {
	status, machine := fieldsOf("/proc/self/status"), fieldsOf("/proc/meminfo")
	allowed := groupMemory()
	if total := kilobytes(machine, "MemTotal:"); total > 0 {
		allowed = min(allowed, total+kilobytes(machine, "SwapTotal:"))
	}
	for resource, used := range map[int]string{syscall.RLIMIT_AS: "VmSize:", syscall.RLIMIT_DATA: "VmData:"} {
		// The heap is mapped in pieces of this size, and passing these limits is fatal at once.
		const arena = 64 << 20
		var bound syscall.Rlimit
		if syscall.Getrlimit(resource, &bound) == nil && bound.Cur < math.MaxInt64 {
			allowed = min(allowed, max(int64(bound.Cur)-kilobytes(status, used)+mapped-arena, arena/2))
		}
	}
	if allowed == math.MaxInt64 {
		return 0
	}
	return allowed / 8 * 7
}

// spareAddresses matters under ulimit -v, in a build that links glibc. That reserves 64 MB for each
// new thread, which can take the heap's last room between two looks at it. Only a variable that is
// read at start-up stops it, so the process starts again with that.
func spareAddresses() {
	const variable = "MALLOC_ARENA_MAX"
	var bound syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &bound) != nil || bound.Cur >= math.MaxInt64 {
		return
	} else if _, set := os.LookupEnv(variable); set {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = syscall.Exec(self, os.Args, append(os.Environ(), variable+"=1")) // or else go on without it
	}
}

// groupMemory returns the least limit of the process's control group and those above it.
func groupMemory() int64 {
	least := int64(math.MaxInt64)
	for _, line := range fieldsOf("/proc/self/cgroup") {
		top, file := "/sys/fs/cgroup", "memory.max"
		group, found := strings.CutPrefix(line, "0::")
		if !found { // version 1
			top, file = "/sys/fs/cgroup/memory", "memory.limit_in_bytes"
			_, group, found = strings.Cut(line, ":memory:")
		}
		for ; found; group = path.Dir(group) {
			if n, err := strconv.ParseInt(strings.Join(fieldsOf(path.Join(top, group, file)), ""), 10, 64); err == nil {
				least = min(least, n)
			}
			found = len(group) > 1
		}
	}
	return least
}

// fieldsOf returns the words of a file, or none if it cannot be read.
func fieldsOf(name string) []string {
	data, _ := os.ReadFile(name)
	return strings.Fields(string(data))
}

// kilobytes returns in bytes the figure that follows a label, or zero.
func kilobytes(fields []string, label string) int64 {
	for i := 1; i < len(fields); i++ {
		if fields[i-1] == label {
			n, _ := strconv.ParseInt(fields[i], 10, 64)
			return n << 10
		}
	}
	return 0
}
