package budget

import "context"

type accountKey struct{}

// WithAccount makes the searches under ctx report their growth to charge, which refuses it with an error.
func WithAccount(ctx context.Context, charge func(bytes int64) error) context.Context {
	return context.WithValue(ctx, accountKey{}, charge)
}

// Charge reports a search's growth to the account of ctx, if there is one.
func Charge(ctx context.Context, bytes int64) error {
	charge, hasAccount := ctx.Value(accountKey{}).(func(bytes int64) error)
	if !hasAccount {
		return nil
	}
	return charge(bytes)
}
