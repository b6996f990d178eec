package machine

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

var startPacing sync.Once

// TuneCollector keeps garbage from taking the process far past a memory limit, or far past what is live.
func TuneCollector(memoryLimit int64) {
	const runtimeOverhead = 16 << 20
	debug.SetMemoryLimit(memoryLimit + memoryLimit/10 + runtimeOverhead)
	if os.Getenv("GOGC") == "" {
		startPacing.Do(pace)
	}
}

// pace runs again after each collection. A collection costs what it must scan, and the store of states holds no
// pointers, so the garbage that is allowed goes by the rest of the heap.
func pace() {
	const leastGarbage = 3 << 20
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	live := max(samples[0].Value.Uint64(), leastGarbage)
	garbage := max(leastGarbage, samples[1].Value.Uint64()*3/4, live/12)
	debug.SetGCPercent(int(100 * garbage / live))
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{})
}
