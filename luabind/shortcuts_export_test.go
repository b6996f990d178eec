package luabind

// ShortcutsTaken counts the answers that the problem's memos looked up, and the databases that it found built.
func (p *Problem) ShortcutsTaken() (memoHits, sharedDatabases int) {
	return p.world.rt.MemoHits, p.world.rt.SharedDatabases
}
