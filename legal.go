package liarsdice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/liarsdice/liarsdice/internal/clip"
)

// A fault is the reason why a move is refused. round.bid finds the fault of a bid,
// and round.callFault that of a call. Only after a refusal does round.explain turn
// the fault into a message, so legal moves spend no time on text.
type fault uint8

const (
	noFault fault = iota
	notStarted
	gameOver
	unknownAction
	bidOnCall
	noSuchSeat
	seatIsOut
	noSpotOn
	calzaInPalifico
	calzaWithTwo
	calzaOnOwnBid
	notYourTurn
	nothingToCall
	noSuchFace
	quantityBelowOne
	opensOnWild
	bidsOnWild
	changesLockedFace
	lowersFace
	overDiceInPlay
	raisesQuantityAndFace
	underOnePerPlayer
	notHigher
	notOverHalf
)

func (r round) inPlay() bool { return r.deal != nil && !r.finished() }

func (r round) onTurn(seat Seat) bool { return r.inPlay() && seat == Seat(r.turn) }

// seatFault returns the reason why this seat can make no move at all, or noFault.
func (r round) seatFault(seat Seat) fault {
	switch {
	case r.deal == nil:
		return notStarted
	case r.finished():
		return gameOver
	case !r.hasSeat(seat):
		return noSuchSeat
	case r.dice.of(seat) == 0:
		return seatIsOut
	}
	return noFault
}

// bid checks a bid, and returns the round after it, or else r and the refusal.
func (r round) bid(seat Seat, b Bid) (round, error) {
	var f fault
	switch {
	case !r.onTurn(seat):
		f = cmp.Or(r.seatFault(seat), notYourTurn)
	case !b.Face.onDie(r.rules.Sides):
		f = noSuchFace
	default:
		lows, highs := r.rules.intervals(r.standing(), seat, r.dice, int(r.total), r.palifico)
		least, most := lows.of(b.Face), highs.of(b.Face)
		if least <= b.Quantity && b.Quantity <= most {
			return r.withBid(b), nil
		}
		f = r.intervalFault(b, least, most)
	}
	return r, r.refuse(f, Move{seat, ActionBid, b})
}

// intervalFault says why b's quantity is not between least and most. It has no
// catch-all case on purpose: a new rule needs a case of its own, or it would be
// explained in the words of another rule.
func (r round) intervalFault(b Bid, least, most int) fault {
	switch {
	case b.Quantity < 1:
		return quantityBelowOne
	case least == barredWildOpening:
		return opensOnWild
	case least == barredWild:
		return bidsOnWild
	case least == barredByPalifico:
		return changesLockedFace
	case least == barredLowerFace:
		return lowersFace
	case b.Quantity > int(r.total):
		return overDiceInPlay
	case b.Quantity > most && (r.rules.Raise == QuantityOrFace || r.rules.Raise == WildDoubleStrict):
		return raisesQuantityAndFace
	case r.bids.empty() && r.rules.MinOpening == OnePerPlayer:
		return underOnePerPlayer
	case r.compare(b, r.standing()) <= 0:
		return notHigher
	case r.rules.Raise == WildOverHalf:
		return notOverHalf
	}
	return noFault
}

// callFault returns the reason why seat may not make the call c, or noFault.
func (r round) callFault(c call, seat Seat) fault {
	switch f := r.seatFault(seat); {
	case f != noFault, c == forfeit:
		return f
	case c == challenge:
		return r.challengeFault(seat)
	case r.rules.SpotOn == NoSpotOn:
		return noSpotOn
	case r.rules.SpotOn != Calza: // the other kinds are legal whenever a challenge is
		return r.challengeFault(seat)
	case r.palifico:
		return calzaInPalifico
	case r.dice.players() == 2:
		return calzaWithTwo
	case r.bids.empty():
		return nothingToCall
	case seat == r.bidder():
		return calzaOnOwnBid
	}
	return noFault
}

// challengeFault is the part of callFault that checks a challenge. It is separate so
// that legalMoves can inline it.
func (r round) challengeFault(seat Seat) fault {
	switch {
	case !r.onTurn(seat):
		return notYourTurn
	case r.bids.empty():
		return nothingToCall
	}
	return noFault
}

// malformedMoveFault returns the fault of a move that has an unknown action, or whose
// Bid is set although its action is not ActionBid.
func (r round) malformedMoveFault(m Move) fault {
	switch {
	case !r.inPlay():
		return r.seatFault(m.Seat)
	case slices.Contains(callActions[challenge:], m.Action):
		return bidOnCall
	}
	return unknownAction
}

func (r round) legalMoves(seat Seat) MoveList {
	if !r.inPlay() {
		return MoveList{}
	}
	// For speed, skip callFault when the rules have no spot on.
	canSpotOn := r.rules.SpotOn != NoSpotOn && r.callFault(spotOn, seat) == noFault
	switch {
	case r.onTurn(seat):
		least, most := r.rules.intervals(r.standing(), seat, r.dice, int(r.total), r.palifico)
		least, size := least.runsTo(most.forSides(r.rules.Sides))
		return MoveList{seat, least, size, calls{r.challengeFault(seat) == noFault, canSpotOn}}
	case canSpotOn:
		return MoveList{seat: seat, calls: calls{spotOn: true}}
	}
	return MoveList{}
}

// minBid returns the lowest bid that the seat on turn may make.
func (r round) minBid() (lowest Bid, found bool) {
	list := r.legalMoves(Seat(r.turn))
	for f := Face(1); f <= maxSides; f++ {
		if bids, ok := list.BidsOn(f); ok && (!found || r.compare(bids.lowest(), lowest) < 0) {
			lowest, found = bids.lowest(), true
		}
	}
	return lowest, found
}

// A MoveError holds the facts of a refused move, so that a frontend can explain
// it in its own language. [errors.As] finds one in the error of every
// refused move, unless that is an [ErrRollFailed].
type MoveError struct {
	Code     Error  `json:"code"`
	Reason   Reason `json:"reason,omitempty,omitzero"`
	Move     Move   `json:"move"`              // as it was tried
	Turn     Seat   `json:"turn"`              // as Game.Turn
	Standing Bid    `json:"standing,omitzero"` // zero if no bid stands

	// Nearest is a legal bid to suggest after ErrFaceBarred, ErrBidTooHigh or
	// ErrBidTooLow. It has the same face and the nearest legal quantity. If that
	// face has no legal bid, it is Game.MinBid. It is zero if no bid is left, and
	// for every other code.
	Nearest Bid `json:"nearest,omitzero"`

	Message string `json:"message"` // in English; it may change between releases
}

// Error returns the Message.
func (e *MoveError) Error() string { return e.Message }

// Unwrap returns the Code, for [errors.Is] and [errors.As].
func (e *MoveError) Unwrap() error { return e.Code }

// A Reason tells apart the causes of a [MoveError] that share a code. An error
// has the first reason below that applies, or "" if none does. Later releases may
// add more.
type Reason string

// The reasons, each with the codes that it comes with. A bid that [NoWildBids] bars
// has none, even if it would have opened the round.
const (
	ReasonDiceInPlay Reason = "dice-in-play" // ErrBidTooHigh: more than the dice in play
	ReasonOpening    Reason = "opening"      // ErrFaceBarred, ErrBidTooLow: the bid breaks a rule for opening a round
	ReasonPalifico   Reason = "palifico"     // ErrFaceBarred, ErrSpotOnBarred: this is a palifico round
	ReasonTwoPlayers Reason = "two-players"  // ErrSpotOnBarred: a calza with two players left
	ReasonOwnBid     Reason = "own-bid"      // ErrSpotOnBarred: a calza by the bidder
)

// refuse returns the error for m, which has the fault f.
func (r round) refuse(f fault, m Move) error {
	e := &MoveError{Move: m, Turn: NoSeat}
	if r.inPlay() {
		e.Turn, e.Standing = Seat(r.turn), r.standing()
	}
	e.Code, e.Reason, e.Message = r.explain(f, m)
	if e.Code == ErrFaceBarred || e.Code == ErrBidTooHigh || e.Code == ErrBidTooLow {
		var advice string
		e.Nearest, advice = r.nearest(m.Bid)
		e.Message += ": " + advice
	}
	return e
}

// explain puts a fault into words.
func (r round) explain(f fault, m Move) (Error, Reason, string) {
	say, standing := fmt.Sprintf, r.standing()
	//exhaustive:enforce
	switch f {
	case notStarted:
		return ErrNotStarted, "", "the game has not started: make one with New"
	case gameOver:
		return ErrGameOver, "", say("the game is over: %s has won", r.quotedName(r.winner()))
	case unknownAction:
		return ErrInvalidMove, "", say("%v: use %q, %q, %q or %q", m, ActionBid, ActionChallenge, ActionSpotOn, ActionForfeit)
	case bidOnCall:
		return ErrInvalidMove, "", say("a %v carries no bid: leave out %v", m, m.Bid)
	case noSuchSeat:
		return ErrNotPlaying, "", say("there is no seat %d: seats go from 0 to %d", m.Seat, len(r.names)-1)
	case seatIsOut:
		return ErrNotPlaying, "", say("%s is out of the game", r.quotedName(m.Seat))
	case noSpotOn:
		return ErrSpotOnBarred, "", "you cannot call spot on under these rules"
	case calzaInPalifico:
		return ErrSpotOnBarred, ReasonPalifico, "you cannot call spot on in a palifico round"
	case calzaWithTwo:
		return ErrSpotOnBarred, ReasonTwoPlayers, "you cannot call spot on with two players left"
	case calzaOnOwnBid:
		return ErrSpotOnBarred, ReasonOwnBid, "you cannot call spot on against your own bid"
	case notYourTurn:
		return ErrNotYourTurn, "", say("%s is not on turn: wait for %s", r.quotedName(m.Seat), r.quotedName(Seat(r.turn)))
	case nothingToCall:
		return ErrNoBid, "", "there is no bid to call yet: the round must open with a bid"
	case noSuchFace:
		return ErrInvalidBid, "", say("there is no face %d: bid on a face from 1 to %d", m.Bid.Face, r.rules.Sides)
	case quantityBelowOne:
		return ErrInvalidBid, "", say("%v is no bid: bid at least 1 die", m)
	case opensOnWild:
		return ErrFaceBarred, ReasonOpening, say("%v cannot open a round, as that face is wild", m)
	case bidsOnWild:
		return ErrFaceBarred, "", say("%v cannot be bid, as these rules allow no bid on the wild face", m)
	case changesLockedFace:
		return ErrFaceBarred, ReasonPalifico, say("%v cannot follow %v, as a palifico round keeps its face", m, standing)
	case lowersFace:
		return ErrFaceBarred, "", say("%v cannot follow %v, as a raise may not lower the face", m, standing)
	case overDiceInPlay:
		return ErrBidTooHigh, ReasonDiceInPlay, say("%v is more than the %d dice in play", m, r.total)
	case raisesQuantityAndFace:
		return ErrBidTooHigh, "", say("%v is too high after %v, as a raise may not lift both the quantity and the face", m, standing)
	case underOnePerPlayer:
		return ErrBidTooLow, ReasonOpening, say("%v cannot open a round, which needs a die for each of the %d players", m, r.dice.players())
	case notHigher:
		return ErrBidTooLow, "", say("%v does not beat %v", m, standing)
	case notOverHalf:
		return ErrBidTooLow, "", say("%v cannot follow %v, as a bid onto the wild face needs more than half as many dice", m, standing)
	}
	// This is reached only if a new rule refuses a move without naming a fault. The
	// property tests catch that.
	panic("liarsdice: a refusal has no fault")
}

// quotedName returns the name at a seat, quoted for an error.
func (t *table) quotedName(s Seat) string { return clip.Quote(t.names[s]) }

// nearest returns a legal bid to suggest in place of b, and the advice in words.
func (r round) nearest(b Bid) (Bid, string) {
	switch bids, ok := r.legalMoves(Seat(r.turn)).BidsOn(b.Face); {
	case ok && bids.Min == bids.Max:
		// Not "bid exactly": players type the advice back, and "exactly" calls spot on.
		return bids.lowest(), fmt.Sprint("bid ", bids.lowest())
	case ok && b.Quantity < bids.Min:
		return bids.lowest(), fmt.Sprint("bid at least ", bids.lowest())
	case ok:
		return bids.highest(), fmt.Sprint("bid at most ", bids.highest())
	}
	if lowest, ok := r.minBid(); ok {
		return lowest, fmt.Sprint("the lowest bid is ", lowest)
	}
	return Bid{}, "no bid is left, so challenge"
}
