package liarsdice

import "fmt"

// This file says which moves a round allows, and why it refuses the others.
// The reasons are worked out only after a refusal, so that a legal move pays
// nothing for them.

func (r round) inPlay() bool { return r.deal != nil && !r.finished() }

func (r round) onTurn(seat Seat) bool { return r.inPlay() && seat == Seat(r.turn) }

func (d *deal) intervals(standing Bid) (least, most perFace) {
	return d.rules.intervals(standing, int(d.total), d.palifico)
}

// compare is the order in which the round's bids rise.
func (d *deal) compare(a, b Bid) int {
	if d.palifico {
		return Rules{}.Compare(a, b)
	}
	return d.rules.Compare(a, b)
}

func (r round) mayChallenge(seat Seat) bool { return r.onTurn(seat) && !r.bids.empty() }

func (r round) maySpotOn(seat Seat) bool {
	return r.inPlay() && !r.bids.empty() && r.playing(seat) &&
		(seat == Seat(r.turn) || r.rules.SpotOn == Calza) && r.spotOnBar(seat) == ""
}

func (r round) mayForfeit(seat Seat) bool { return r.inPlay() && r.playing(seat) }

// spotOnBar returns what bars seat from calling spot on, or "" if nothing does.
func (r round) spotOnBar(seat Seat) string {
	switch {
	case r.rules.SpotOn == NoSpotOn:
		return "under these rules"
	case r.rules.SpotOn != Calza:
		return ""
	case r.palifico:
		return "in a palifico round"
	case r.dice.players() == 2:
		return "with two players left"
	case seat != Seat(r.turn) && seat == r.bidder(): // the first test is the cheaper
		return "against your own bid"
	}
	return ""
}

func (r round) legalMoves(seat Seat) MoveList {
	if !r.onTurn(seat) {
		return MoveList{seat: seat, calls: calls{spotOn: r.maySpotOn(seat)}}
	}
	spotOn := r.rules.SpotOn != NoSpotOn && r.maySpotOn(seat) // the first test spares most tables a call
	least, most := r.intervals(r.bids.last())
	return MoveList{seat, least, least.through(most).upTo(r.rules.Sides), calls{!r.bids.empty(), spotOn}}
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

// refusal returns the first reason why m, which is not legal, is refused.
func (r round) refusal(m Move) error {
	if r.deal == nil {
		return ErrNotStarted.errorf("the game has not started: make one with New")
	}
	isCall := m.Action == ActionChallenge || m.Action == ActionSpotOn || m.Action == ActionForfeit
	switch isCalza := m.Action == ActionSpotOn && r.rules.SpotOn == Calza; {
	case r.finished():
		return ErrGameOver.errorf("the game is over: %.32q has won", r.names[r.winner()])
	case !isCall && m.Action != ActionBid:
		return ErrInvalidMove.errorf("%v: use %q, %q, %q or %q", m, ActionBid, ActionChallenge, ActionSpotOn, ActionForfeit)
	case isCall && m.Bid != Bid{}:
		return ErrInvalidMove.errorf("a %v carries no bid: leave out %v", m, m.Bid)
	case !r.seated(m.Seat):
		return ErrNotPlaying.errorf("there is no seat %d: seats go from 0 to %d", m.Seat, len(r.names)-1)
	case !r.playing(m.Seat):
		return ErrNotPlaying.errorf("%.32q is out of the game", r.names[m.Seat])
	case m.Action == ActionSpotOn && r.spotOnBar(m.Seat) != "":
		return ErrSpotOnBarred.errorf("you cannot call spot on %s", r.spotOnBar(m.Seat))
	case m.Seat != Seat(r.turn) && !isCalza:
		return ErrNotYourTurn.errorf("%.32q is not on turn: wait for %.32q", r.names[m.Seat], r.names[r.turn])
	case isCall:
		return ErrNoBid.errorf("there is no bid to call yet: the round must open with a bid")
	}
	return r.bidRefusal(m.Bid)
}

func (r round) bidRefusal(b Bid) error {
	switch {
	case !b.Face.on(r.rules.Sides):
		return ErrInvalidBid.errorf("there is no face %d: bid on a face from 1 to %d", b.Face, r.rules.Sides)
	case b.Quantity < 1:
		return ErrInvalidBid.errorf("%v is no bid: bid at least 1 die", b)
	}
	least, most := r.intervals(r.bids.last())
	standing, advice := r.bids.last(), r.advice(b)
	switch isBarred := least.of(b.Face) == barred; {
	case isBarred && r.bids.empty():
		return ErrFaceBarred.errorf("%v cannot open a round, as that face is barred: %s", b, advice)
	case isBarred && r.palifico:
		return ErrFaceBarred.errorf("%v cannot follow %v, as a palifico round keeps its face: %s", b, standing, advice)
	case isBarred:
		return ErrFaceBarred.errorf("%v cannot follow %v, as that face is barred: %s", b, standing, advice)
	case b.Quantity > int(r.total):
		return ErrBidTooHigh.errorf("%v is more than the %d dice in play: %s", b, r.total, advice)
	case b.Quantity > most.of(b.Face):
		return ErrBidTooHigh.errorf("%v is too high after %v: %s", b, standing, advice)
	}
	return ErrBidTooLow.errorf("%v does not beat %v: %s", b, standing, advice)
}

// advice says what would do in place of the refused bid b.
func (r round) advice(b Bid) string {
	switch bids, ok := r.legalMoves(Seat(r.turn)).bidsOn(b.Face); {
	case ok && bids.Min == bids.Max:
		return fmt.Sprint("bid exactly ", bids.lowest())
	case ok && b.Quantity < bids.Min:
		return fmt.Sprint("bid at least ", bids.lowest())
	case ok:
		return fmt.Sprint("bid at most ", Bid{bids.Max, b.Face})
	}
	if lowest, ok := r.minBid(); ok {
		return fmt.Sprint("the lowest bid is ", lowest)
	}
	return "no bid is left, so challenge"
}
