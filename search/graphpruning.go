package search

// heedsLoss is false for an algorithm that keeps the first of two states that are alike, whichever is the cheaper.
func (k *graphSearch[S, A]) heedsLoss() bool { return k.again == reopen || k.row.takesWidth() }

func (k *graphSearch[S, A]) isFree(next arrivalAt[S]) bool {
	return next.parent != none && isFreeStep(k.nodes.At(next.parent).g, next.g)
}

// isPruned reports whether a rule drops a route. One that the algorithm does not want anyway costs no call of a rule.
func (k *graphSearch[S, A]) isPruned(next arrivalAt[S]) bool {
	id := k.states.FindHashed(next.state, next.hash)
	if id != none && !k.wantsRoute(k.nodes.At(id), next.g) {
		n := k.nodes.At(id)
		if k.isFree(next) && !isClearlyBelow(n.g, next.g) {
			n.bits |= freeBit
		}
		return false
	}
	loss := 0.0
	if k.heedsLoss() {
		loss = next.g
	}
	better, by := k.pruning.findBetter(next.state, next.edge, loss, k.isFree(next))
	if better == none {
		return k.search.halted
	}
	if better != id {
		by.note(k.dropped, &k.search.result.Stats)
	}
	if next.g < k.nodes.At(better).g && !k.heedsLoss() {
		k.dropped.forDearerRoute = true
	}
	return true
}

// keep tells the rules of a node that isPruned let through, and sets aside the waiting nodes that it beats.
func (k *graphSearch[S, A]) keep(id uint32, next arrivalAt[S]) {
	if !k.heedsLoss() {
		k.pruning.keep(id, 0, nil)
		return
	}
	if k.isFree(next) {
		k.nodes.At(id).bits |= freeBit
	}
	k.pruning.keep(id, k.nodes.At(id).g, func(beaten uint32, by *rule[S], isDraw bool) {
		n := k.nodes.At(beaten)
		if beaten != id && n.mark() == open && (!isDraw || n.bits&freeBit == 0) {
			by.note(k.dropped, &k.search.result.Stats)
			k.setAside(beaten)
		}
	})
}
