package liarsdice

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/liarsdice/liarsdice/internal/clip"
)

// A fault is why a move is refused. round.bid decides a bid and round.callFault a
// call, and each names the fault as it decides. round.explain only puts a fault
// into words, so a legal move pays nothing for them.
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
	noDice
	opensOnWild
	changesLockedFace
	lowersFace
	overDiceInPlay
	liftsBoth
	underOnePerPlayer
	notHigher
	notOverHalf
)

func (r round) inPlay() bool { return r.deal != nil && !r.finished() }

func (r round) onTurn(seat Seat) bool { return r.inPlay() && seat == Seat(r.turn) }

// seatFault is the fault that every move of this seat has, if any.
func (r round) seatFault(seat Seat) fault {
	switch {
	case r.deal == nil:
		return notStarted
	case r.finished():
		return gameOver
	case !r.seated(seat):
		return noSuchSeat
	case r.dice.of(seat) == 0:
		return seatIsOut
	}
	return noFault
}

// bid decides a bid, and returns the round after it.
func (r round) bid(seat Seat, b Bid) (round, error) {
	var f fault
	switch {
	case !r.onTurn(seat):
		f = cmp.Or(r.seatFault(seat), notYourTurn)
	case !b.Face.on(r.rules.Sides):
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

// intervalFault names the rule that put b outside least to most. It has no case
// for "anything else", so that a new rule cannot borrow another's explanation.
func (r round) intervalFault(b Bid, least, most int) fault {
	switch {
	case b.Quantity < 1:
		return noDice
	case least == barredWild:
		return opensOnWild
	case least == barredOther:
		return changesLockedFace
	case least == barredLower:
		return lowersFace
	case b.Quantity > int(r.total):
		return overDiceInPlay
	case b.Quantity > most && r.rules.Raise == QuantityOrFace:
		return liftsBoth
	case r.bids.empty() && r.rules.MinOpening == OnePerPlayer:
		return underOnePerPlayer
	case r.compare(b, r.standing()) <= 0:
		return notHigher
	case r.rules.Raise == WildOverHalf:
		return notOverHalf
	}
	return noFault
}

// callFault decides a call.
func (r round) callFault(c call, seat Seat) fault {
	switch f := r.seatFault(seat); {
	case f != noFault, c == forfeit:
		return f
	case c == challenge:
		return r.challengeFault(seat)
	case r.rules.SpotOn == NoSpotOn:
		return noSpotOn
	case r.rules.SpotOn != Calza: // open to whoever may challenge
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

// challengeFault is the part of callFault for a challenge. It is small enough to inline.
func (r round) challengeFault(seat Seat) fault {
	switch {
	case !r.onTurn(seat):
		return notYourTurn
	case r.bids.empty():
		return nothingToCall
	}
	return noFault
}

// shapeFault is the fault of a move that is neither a bid nor a plain call.
func (r round) shapeFault(m Move) fault {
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
	// The first test spares most tables a call.
	canSpotOn := r.rules.SpotOn != NoSpotOn && r.callFault(spotOn, seat) == noFault
	switch {
	case r.onTurn(seat):
		least, most := r.rules.intervals(r.standing(), seat, r.dice, int(r.total), r.palifico)
		least, size := least.through(most.upTo(r.rules.Sides))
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
		if bids, ok := list.bidsOn(f); ok && (!found || r.compare(bids.lowest(), lowest) < 0) {
			lowest, found = bids.lowest(), true
		}
	}
	return lowest, found
}

// A MoveError is a refused move as data, from which a frontend can write the
// refusal in its own language. [errors.As] finds one in the error of every
// refused move, unless that is an [ErrRollFailed].
type MoveError struct {
	Code     Error  `json:"code"`
	Reason   Reason `json:"reason,omitempty"`
	Move     Move   `json:"move"`              // as it was tried
	Turn     Seat   `json:"turn"`              // as Game.Turn
	Standing Bid    `json:"standing,omitzero"` // zero if no bid stands

	// Nearest is a bid that would do, after ErrFaceBarred, ErrBidTooHigh or
	// ErrBidTooLow: the legal bid on the same face that is nearest in quantity,
	// or else Game.MinBid. It is zero if no bid is left, and for other codes.
	Nearest Bid `json:"nearest,omitzero"`

	Message string `json:"message"` // in English; it may change between releases
}

// Error returns the Message.
func (e *MoveError) Error() string { return e.Message }

// Unwrap returns the Code, for [errors.Is] and [errors.As].
func (e *MoveError) Unwrap() error { return e.Code }

// A Reason tells apart the causes of a [MoveError] that share a code. It is the
// first of these that fits, or else "". Later releases may add more.
type Reason string

// The reasons, each with the codes that it comes with.
const (
	ReasonDiceInPlay Reason = "dice-in-play" // ErrBidTooHigh: more than the dice in play
	ReasonOpening    Reason = "opening"      // ErrFaceBarred, ErrBidTooLow: the bid may not open a round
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
		return ErrGameOver, "", say("the game is over: %s has won", r.name(r.winner()))
	case unknownAction:
		return ErrInvalidMove, "", say("%v: use %q, %q, %q or %q", m, ActionBid, ActionChallenge, ActionSpotOn, ActionForfeit)
	case bidOnCall:
		return ErrInvalidMove, "", say("a %v carries no bid: leave out %v", m, m.Bid)
	case noSuchSeat:
		return ErrNotPlaying, "", say("there is no seat %d: seats go from 0 to %d", m.Seat, len(r.names)-1)
	case seatIsOut:
		return ErrNotPlaying, "", say("%s is out of the game", r.name(m.Seat))
	case noSpotOn:
		return ErrSpotOnBarred, "", "you cannot call spot on under these rules"
	case calzaInPalifico:
		return ErrSpotOnBarred, ReasonPalifico, "you cannot call spot on in a palifico round"
	case calzaWithTwo:
		return ErrSpotOnBarred, ReasonTwoPlayers, "you cannot call spot on with two players left"
	case calzaOnOwnBid:
		return ErrSpotOnBarred, ReasonOwnBid, "you cannot call spot on against your own bid"
	case notYourTurn:
		return ErrNotYourTurn, "", say("%s is not on turn: wait for %s", r.name(m.Seat), r.name(Seat(r.turn)))
	case nothingToCall:
		return ErrNoBid, "", "there is no bid to call yet: the round must open with a bid"
	case noSuchFace:
		return ErrInvalidBid, "", say("there is no face %d: bid on a face from 1 to %d", m.Bid.Face, r.rules.Sides)
	case noDice:
		return ErrInvalidBid, "", say("%v is no bid: bid at least 1 die", m)
	case opensOnWild:
		return ErrFaceBarred, ReasonOpening, say("%v cannot open a round, as that face is wild", m)
	case changesLockedFace:
		return ErrFaceBarred, ReasonPalifico, say("%v cannot follow %v, as a palifico round keeps its face", m, standing)
	case lowersFace:
		return ErrFaceBarred, "", say("%v cannot follow %v, as a raise may not lower the face", m, standing)
	case overDiceInPlay:
		return ErrBidTooHigh, ReasonDiceInPlay, say("%v is more than the %d dice in play", m, r.total)
	case liftsBoth:
		return ErrBidTooHigh, "", say("%v is too high after %v, as a raise may not lift both the quantity and the face", m, standing)
	case underOnePerPlayer:
		return ErrBidTooLow, ReasonOpening, say("%v cannot open a round, which needs a die for each of the %d players", m, r.dice.players())
	case notHigher:
		return ErrBidTooLow, "", say("%v does not beat %v", m, standing)
	case notOverHalf:
		return ErrBidTooLow, "", say("%v cannot follow %v, as a bid onto the wild face needs more than half as many dice", m, standing)
	}
	// Only a new rule that names no fault gets here, and the properties then fail.
	panic("liarsdice: a refusal has no fault")
}

// name returns the name at a seat, quoted for an error.
func (t *table) name(s Seat) string { return clip.Quote(t.names[s]) }

// nearest returns what would do in place of the refused bid b, and says so.
func (r round) nearest(b Bid) (Bid, string) {
	switch bids, ok := r.legalMoves(Seat(r.turn)).bidsOn(b.Face); {
	case ok && bids.Min == bids.Max:
		return bids.lowest(), fmt.Sprint("bid exactly ", bids.lowest())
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
