package cli

import (
	"cmp"
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/folkwork/folkwork/limit"
)

// guardMemory starts to watch the process. Where it has little room, one table that doubles could
// pass a hard cap between two looks, so scripts and worlds get limits that fit.
func (a *app) guardMemory() {
	if spare := spareMemory(0); spare > 0 && spare < 1<<30 && a.limits.Process == 0 {
		a.limits.Memory = cmp.Or(a.limits.Memory, spare/8/limit.MB)
		a.limits.World = cmp.Or(a.limits.World, spare/3/limit.MB)
	}
	go func() {
		if err := watchMemory(a.ctx, a.limits.Process); err != nil {
			a.exhausted <- err
		}
	}()
}

// watchMemory is the net beneath the other limits, which each count one thing. It waits until
// the process holds more than so many MB, and returns the error; or nil, once ctx ends. By
// default the limit is what the machine can spare, so that the system has no cause to step in.
func watchMemory(ctx context.Context, mostMB int64) error {
	usage := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(usage)
	most := cmp.Or(mostMB*limit.MB, spareMemory(int64(usage[0].Value.Uint64())))
	if most == 0 {
		return nil
	}
	// Garbage is collected well before the limit. A heap that is nearly all live there would
	// have the collector run without pause, so that counts as the limit too.
	soft := most / 8 * 7
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(min(soft, debug.SetMemoryLimit(-1))))
	ticker := time.NewTicker(10 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
		metrics.Read(usage)
		held, live := usage[0].Value.Uint64()-usage[1].Value.Uint64(), usage[2].Value.Uint64()
		if held <= uint64(most) && live <= uint64(soft/16*15) {
			continue
		} else if mostMB == 0 {
			return limit.Errorf("process", "out of memory: this needs more than the %d MB that the machine can spare", most/limit.MB)
		}
		return limit.Errorf("process", "out of memory: this needs more than the limit of %d MB", mostMB)
	}
}
