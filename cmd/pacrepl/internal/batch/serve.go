package batch

import (
	"encoding/json"

	"github.com/pacrepl/pacrepl/cmd/pacrepl/internal/result"
)

// ServeOrders is the life of a worker process, the far end of [Ask]; args name the pipes to its parent.
// It ignores signals: only the parent can tell an unfinished job from a failed one.
func ServeOrders[Order, Reply any](args []string, carryOut func(Order) Reply) error {
	orderPipe, replyPipe, err := inheritPipes(args)
	if err != nil {
		return err
	}
	orders := make(chan Order)
	go func() {
		// However the parent ends, the pipe closes, even in the middle of a job.
		defer exitWithChildren()
		for decoder := json.NewDecoder(orderPipe); ; {
			var next Order
			if decoder.Decode(&next) != nil {
				return
			}
			orders <- next
		}
	}()
	for {
		if err := result.WriteJSON(replyPipe, carryOut(<-orders)); err != nil {
			return err
		}
	}
}
