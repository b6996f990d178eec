package luabind

import (
	"context"
	"crypto/sha256"
	"slices"

	"github.com/pacrepl/pacrepl/internal/budget"
	"github.com/pacrepl/pacrepl/luabind/internal/vm"
	"github.com/pacrepl/pacrepl/search"
)

// Space and Verdict are package search's types, for Lua values.
type (
	Space   = search.Space[Value, Value]
	Verdict = search.Verdict[Value, Value]
)

// SpaceCache keeps the last space that was explored whole, so that checking another heuristic costs only its calls.
// The space serves any problem whose callbacks, and all that they reach, are the same as those that it came from, in
// this runtime or another. It gives way to a memory limit. The zero value is empty; call Clear when done with it.
type SpaceCache struct{ kept budget.Spare[keptSpace] }

type keptSpace struct {
	*Space
	digest [sha256.Size]byte
	// maxNodes is the limit under which it was explored.
	maxNodes int64
	// A problem finds the states' metatables again among the successors of these, and then has this outline.
	metatableSources []Value
	outline          [256]uint8
}

// Clear lets go of the space.
func (c *SpaceCache) Clear() { c.kept.Drop() }

// Explore returns the problem's space, and whether that was kept from before. If not, it calls explore, which may
// return nil, and keeps the result if that is whole and can safely be used again.
func (c *SpaceCache) Explore(
	ctx context.Context, p *Problem, maxNodes int64, explore func() (*Space, error),
) (space *Space, isReused bool, err error) {
	digest, hasDigest := p.digest(ctx)
	kept := c.kept.Get()
	isSame := kept != nil && hasDigest && kept.digest == digest && kept.maxNodes == maxNodes
	if isSame && kept.restoreMetatables(ctx, p) {
		kept.Rebind(p)
		return kept.Space, true, nil
	}
	c.Clear()
	impurities := p.impurities
	space, err = explore()
	if err != nil || space == nil || space.Limit() != "" || p.impurities != impurities || len(p.world.warnings) > 0 {
		return space, false, err
	}
	after, hasAfter := p.digest(ctx)
	outline, isWhole := p.classes.Outline()
	if hasDigest && hasAfter && after == digest && isWhole {
		c.kept.Hold(&keptSpace{space, digest, maxNodes, slices.Clone(p.metatableSources), outline})
	}
	return space, false, nil
}

// digest covers all that decides the graph.
func (p *Problem) digest(ctx context.Context) (digest [sha256.Size]byte, ok bool) {
	err := p.world.protect(ctx, func() {
		roots := append(p.functionsOf(definesGraph), vm.Text(p.start.packed), vm.Bool(p.isMaximizing))
		digest = p.world.rt.Fingerprint(roots...)
	})
	return digest, err == nil
}

func (k *keptSpace) restoreMetatables(ctx context.Context, p *Problem) bool {
	defer p.Begin(ctx)()
	p.GetStartStates()
	for _, state := range k.metatableSources {
		p.GetSuccessors(state)
	}
	outline, isWhole := p.classes.Outline()
	return p.err == nil && isWhole && outline == k.outline
}
