package vm

import "testing"

func isInBlock(rt *Runtime, v Value) bool {
	return rt.textBlock != nil && v.isLongText() && (*byte)(v.pointer) == &rt.textBlock[rt.textLeft]
}

func TestLastingKeyKeepsNoBlockAlive(t *testing.T) {
	t.Parallel()
	rt := New()
	memo := rt.NewTable(0)
	rt.ownShape(memo)
	rt.EnterRegion()
	key := rt.NewText([]byte("a long enough key"))
	if !isInBlock(rt, key) {
		t.Fatal("a callback's string is not in a block")
	}
	rt.setField(memo, key, True, false)
	if isInBlock(rt, memo.shape.keys[0]) || memo.Get(key) != True {
		t.Error("the table does not have its own copy of the key")
	}
}

func TestBudgetedScriptGetsNoBlocks(t *testing.T) {
	t.Parallel()
	rt := New()
	rt.LimitMemory(1 << 20)
	rt.EnterRegion()
	if isInBlock(rt, rt.NewText([]byte("a long enough text"))) {
		t.Error("the string keeps alive more than a census counts")
	}
}
