package liarsdice

import (
	"errors"
	"fmt"
	"slices"
)

// A View is all that one seat may know of a game at one moment, and what it may
// do. It is plain data that can be written to JSON and read back, and it is safe to
// send to that seat.
type View struct {
	Seat         Seat       `json:"seat"`         // NoSeat for a spectator
	Hand         Hand       `json:"hand"`         // this seat's dice; empty once it is out or the game is over
	Players      []Player   `json:"players"`      // by seat
	Rules        Rules      `json:"rules"`        // with the defaults filled in
	Step         int        `json:"step"`         // the number of moves made so far
	RoundNumber  int        `json:"roundNumber"`  // the round in play; once over, the last one
	TotalDice    int        `json:"totalDice"`    // in play; once over, the winner's
	Wild         Face       `json:"wild"`         // the face that is wild now, or 0; once over, Rules.Wild
	Palifico     bool       `json:"palifico"`     // whether this round is palifico
	Turn         Seat       `json:"turn"`         // NoSeat once over
	Bids         []Move     `json:"bids"`         // this round's; the last is the standing bid
	Ranges       []BidRange `json:"ranges"`       // what this seat may bid now, lowest bid first
	CanChallenge bool       `json:"canChallenge"` // whether this seat may challenge now
	CanSpotOn    bool       `json:"canSpotOn"`    // whether this seat may call spot on now
	LastRound    *Round     `json:"lastRound"`    // nil until a round has finished
	Winner       Seat       `json:"winner"`       // NoSeat until the game is over
	Places       []int      `json:"places"`       // by seat, as Game.Places
	HadPalifico  []Seat     `json:"hadPalifico"`  // seats that have had palifico or have it now, even if out; in seat order
}

// View returns what seat may know. NoSeat, or any seat that does not exist, gets
// the view of a spectator, who sees no hidden die.
func (g Game) View(seat Seat) View {
	legal := g.LegalMoves(seat)
	v := View{
		Seat:         g.Player(seat).Seat,
		Hand:         g.Hand(seat),
		Players:      g.Players(),
		Rules:        g.Rules(),
		Step:         g.Step(),
		RoundNumber:  g.RoundNumber(),
		TotalDice:    g.TotalDice(),
		Wild:         g.wild(),
		Turn:         g.Turn(),
		Bids:         []Move{},
		Ranges:       []BidRange{},
		CanChallenge: legal.calls.challenge,
		CanSpotOn:    legal.calls.spotOn,
		Winner:       g.Winner(),
		Places:       g.Places(),
		HadPalifico:  []Seat{},
	}
	if g.started() {
		v.HadPalifico = g.now.hadPalifico.seats()
	}
	if last := g.lastFinished(); last.finished() {
		shown := last.reveal()
		v.LastRound = &shown
	}
	if r := g.now; r.inPlay() {
		v.Palifico, v.Bids, v.Ranges = r.palifico, r.bidMoves(0), r.ranges(legal)
	}
	return v
}

// wild returns the face that is wild now, or 0. Once the game is over, that is the
// wild face of the rules.
func (g Game) wild() Face {
	if g.Over() {
		return g.Rules().Wild
	}
	return g.now.wild()
}

// ranges returns the bids in l, lowest first.
func (r round) ranges(l MoveList) []BidRange {
	ranges := make([]BidRange, 0, r.rules.Sides)
	// Going round from the face above the standing bid leaves little or nothing to sort.
	f := r.standing().Face
	for range maxSides {
		f = f%maxSides + 1
		if bids, ok := l.BidsOn(f); ok {
			ranges = append(ranges, bids)
		}
	}
	slices.SortFunc(ranges, func(a, b BidRange) int { return r.compare(a.lowest(), b.lowest()) })
	return ranges
}

// StandingBid returns the latest bid of the round in play, as [Game.StandingBid]
// does.
func (v View) StandingBid() (Move, bool) {
	if len(v.Bids) == 0 {
		return Move{Seat: NoSeat}, false
	}
	return v.Bids[len(v.Bids)-1], true
}

// LegalMoves returns this seat's moves, as [Game.LegalMoves] does. It reads them
// from Ranges, CanChallenge and CanSpotOn, and skips a range that no game could
// have, such as a second one on the same face.
func (v View) LegalMoves() MoveList {
	l := MoveList{seat: v.Seat, calls: calls{v.CanChallenge, v.CanSpotOn}}
	for _, r := range v.Ranges {
		if r.Face.onDie(maxSides) && 1 <= r.Min && r.Min <= r.Max && r.Max <= maxDice && l.size.of(r.Face) == 0 {
			l.least, l.size = l.least.with(r.Face, r.Min), l.size.with(r.Face, r.Max-r.Min+1)
		}
	}
	if l.Len() == 0 {
		return MoveList{}
	}
	return l
}

// Chance returns the probability that the table holds at least, and exactly, the
// dice that b claims, wilds included. It knows only this seat's hand, and treats
// every other die as a fair roll, whatever has been bid.
//
// It reads Hand, TotalDice, Wild and Rules.Sides. It returns 0, 0 for a face that
// the dice lack, a quantity below 1, or a View whose TotalDice or Rules.Sides no
// game could have.
func (v View) Chance(b Bid) (atLeast, exactly float64) {
	v.Rules.fillDefaults()
	sides := v.Rules.Sides
	if sides < minSides || sides > maxSides || v.TotalDice < v.Hand.Len() || v.TotalDice > maxDice {
		return 0, 0
	}
	return chance(b, v.Hand, v.TotalDice, v.Wild, sides)
}

// Chance returns exactly what g.View(seat).Chance(b) does, without building the
// [View]. Use it to play out a sample, where a View for each move would take most
// of the time. It knows only that seat's hand, and its result is as secret as
// that hand.
func (g Game) Chance(seat Seat, b Bid) (atLeast, exactly float64) {
	if !g.started() {
		return 0, 0
	}
	return chance(b, g.Hand(seat), g.TotalDice(), g.wild(), g.now.rules.Sides)
}

// chance returns the odds of b for a seat that sees only hand, out of total dice.
func chance(b Bid, hand Hand, total int, wild Face, sides int) (atLeast, exactly float64) {
	if !b.Face.onDie(sides) || b.Quantity < 1 {
		return 0, 0
	}
	held, faces := hand.Count(b.Face), 1.0
	if wild.onDie(sides) && wild != b.Face {
		held, faces = held+hand.Count(wild), 2
	}
	return binomial(total-hand.Len(), b.Quantity-held, faces/float64(sides))
}

// binomial returns the probability of at least k hits in n tries, and of exactly k.
// Each try hits with the probability p, which must be above 0.
func binomial(n, k int, p float64) (atLeast, exactly float64) {
	if k < 0 {
		return 1, 0
	}
	term := power(p, n) // the chance of exactly n hits; the loop steps it down to k
	for hits := n; hits >= k; hits-- {
		// The conversion rounds term. Without it, a compiler may fuse the product that
		// made term into this sum, and change the last bit on some processors.
		atLeast, exactly = atLeast+float64(term), term
		term *= float64(hits) / float64(n-hits+1) * (1 - p) / p
	}
	if k == 0 {
		return 1, exactly // atLeast may have a rounding error
	}
	return min(atLeast, 1), exactly
}

// power returns x to the nth by repeated squaring. Keep the order of its
// multiplications: another may round differently, and no bit that Chance returns may
// ever change.
func power(x float64, n int) float64 {
	result := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			result *= x
		}
	}
	return result
}

// Sample returns a game that fits what this seat knows, for a bot to search in.
// Its round 1 is the view's round, with this seat's hand and the bids so far.
//
// rng rolls the other hands of round 1, and every hand of the later rounds. Use
// [Seeded] or nil for a fair sample, [Scripted] to fix the other hands, or an
// [RNGFunc] to weight them. Do not pass the real game's seed, which may roll the
// real hands.
//
// Given the true dice, a sample plays on exactly as the real game does. But it has
// no earlier rounds, so it counts steps and rounds from the start of this one,
// and the seats that are already out share one place.
//
// Sample reads Seat, Hand, Players, Rules, Palifico, HadPalifico, Turn and Bids.
// If no game could have those values, it returns an [ErrInvalidView] that names the
// cause. If Turn is NoSeat it returns an [ErrGameOver], and if rng fails an
// [ErrRollFailed].
func (v View) Sample(rng RNG) (Game, error) {
	if v.Turn == NoSeat {
		return Game{}, ErrGameOver.errorf("the game is over, so there is no round to sample")
	}
	r, err := v.rebuildRound(rng)
	if err != nil {
		// Keep the cause as text only. Wrapped, a code such as ErrBidTooLow would make
		// it look as if a move of the caller's had been refused.
		return Game{}, ErrInvalidView.errorf("the view fits no game: %s", err.Error())
	}
	if err := r.roll(); err != nil {
		return Game{}, err
	}
	return Game{now: r}, nil
}

// rebuildRound returns the view's round as a round 1, in which only this seat has
// a hand.
func (v *View) rebuildRound(rng RNG) (round, error) {
	r, err := v.rebuildOpening(rng)
	if err != nil {
		return r, err
	}
	switch {
	case v.Seat == NoSeat && v.Hand == Hand{}: // a spectator
	case !r.hasSeat(v.Seat):
		return r, fmt.Errorf("View.Seat is %d: it must be from 0 to %d, or NoSeat with an empty Hand", v.Seat, len(r.names)-1)
	case v.Hand.Len() != r.dice.of(v.Seat) || !v.Hand.fits(r.rules.Sides):
		return r, fmt.Errorf("View.Hand must have the %d dice of seat %d, with faces up to %d", r.dice.of(v.Seat), v.Seat, r.rules.Sides)
	default:
		r.hands[v.Seat] = v.Hand
	}
	for i, m := range v.Bids {
		if m.Action != ActionBid {
			return r, fmt.Errorf("View.Bids[%d] is no bid: %v", i, m)
		}
		if r, err = r.bid(m.Seat, m.Bid); err != nil {
			return r, fmt.Errorf("View.Bids[%d]: %w", i, err)
		}
	}
	if !r.onTurn(v.Turn) {
		return r, fmt.Errorf("View.Turn is %d, but Bids leave seat %d on turn", v.Turn, r.turn)
	}
	return r, nil
}

// rebuildOpening returns the view's round before any hand or bid.
func (v *View) rebuildOpening(rng RNG) (round, error) {
	names := make([]string, len(v.Players))
	for i := range names {
		names[i] = v.Players[i].Name
	}
	t, err := newTable(names, &v.Rules, rng)
	if err != nil {
		return round{}, err
	}
	var dice perSeat
	for i, p := range v.Players {
		if p.Seat != Seat(i) || p.Dice < 0 || p.Dice > t.rules.DicePerPlayer {
			return round{}, fmt.Errorf("View.Players[%d] has Seat %d and Dice %d: it needs Seat %d, and Dice from 0 to %d", i, p.Seat, p.Dice, i, t.rules.DicePerPlayer)
		}
		dice = dice.plus(p.Seat, p.Dice)
	}
	field, opener := "View.Turn", v.Turn
	if len(v.Bids) > 0 {
		field, opener = "View.Bids[0].Seat", v.Bids[0].Seat
	}
	switch {
	case dice.players() < minSeats:
		return round{}, errors.New("fewer than two Players have dice, so no round is in play")
	case !t.hasSeat(opener) || dice.of(opener) == 0:
		return round{}, fmt.Errorf("%s is %d, which is not a seat with dice", field, opener)
	}
	r := t.firstRound(dice, opener)
	if err := r.setPalifico("View", opener, v.HadPalifico, v.Palifico); err != nil {
		return r, err
	}
	if v.Palifico && !slices.Contains(v.HadPalifico, opener) {
		return r, fmt.Errorf("View.HadPalifico lacks seat %d, whose palifico round this is", opener)
	}
	return r, nil
}
