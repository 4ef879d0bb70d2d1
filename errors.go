package liarsdice

import "fmt"

// Error is a stable code for the cause of an error. You can send it to a client,
// or use it to look up a translation. Every error from this package wraps one:
// test for it with [errors.Is], or get it with [errors.As].
//
// The text of an error may change between releases. It is written for players where
// a player made the mistake, as with a bid that is too low or text that is no move.
// Where the program made it, as with a bad [Config], it is written for the programmer.
//
// Anyone may see why a single move was refused, unless the code is ErrRollFailed.
// The error from a list of moves must stay secret: see [Game.Apply].
type Error string

// The codes that refuse a move, in the order that they are checked. All but
// ErrRollFailed come in a [MoveError].
const (
	ErrNotStarted   Error = "not-started"    // the zero Game
	ErrGameOver     Error = "game-over"      // somebody has won
	ErrInvalidMove  Error = "invalid-move"   // no such action, or Move.Bid is set on a move that is not a bid
	ErrNotPlaying   Error = "not-playing"    // no such seat, or it has no dice
	ErrSpotOnBarred Error = "spot-on-barred" // the rules have no spot on, or do not allow it now
	ErrNotYourTurn  Error = "not-your-turn"  // another seat is on turn
	ErrNoBid        Error = "no-bid"         // a challenge or spot on before any bid
	ErrInvalidBid   Error = "invalid-bid"    // no such face, or a quantity below 1
	ErrFaceBarred   Error = "face-barred"    // the raise rule, Rules.WildBids or palifico bars this face
	ErrBidTooHigh   Error = "bid-too-high"   // more than the dice in play, or than the raise rule allows
	ErrBidTooLow    Error = "bid-too-low"    // less than the lowest bid on this face
	ErrRollFailed   Error = "roll-failed"    // the RNG failed or gave the wrong dice; wraps the cause
)

// The codes that refuse other input.
const (
	ErrInvalidConfig Error = "invalid-config" // from New, ParseRules and Rules.Validate
	ErrInvalidHand   Error = "invalid-hand"   // from NewHand and Hand's Unmarshal methods
	ErrInvalidRecord Error = "invalid-record" // from ReadRecord, Replay, Verify and Game's encoding methods; wraps the cause
	ErrInvalidView   Error = "invalid-view"   // from View.Sample
	ErrInvalidText   Error = "invalid-text"   // from ParseBid and ParseMove
)

// Error returns the code.
func (e Error) Error() string { return string(e) }

// errorf returns an error with the code e, and a text formatted by [fmt.Errorf].
// Pass any text that came from a user through clip.Quote first.
func (e Error) errorf(format string, args ...any) error {
	return &codedError{e, fmt.Errorf(format, args...)}
}

// A codedError prints as its detail, and wraps both its code and its detail.
type codedError struct {
	code   Error
	detail error
}

func (e *codedError) Error() string { return e.detail.Error() }

// Unwrap lists the code first, so that errors.As finds it before any other code
// that the detail wraps.
func (e *codedError) Unwrap() []error { return []error{e.code, e.detail} }
