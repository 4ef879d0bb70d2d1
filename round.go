package liarsdice

// A Round is a finished round. All of it is public.
type Round struct {
	Number   int    `json:"number"`   // counts from 1
	Hands    []Hand `json:"hands"`    // by seat; empty for a seat that was out
	Wild     Face   `json:"wild"`     // the wild face when the round ended, or 0
	Palifico bool   `json:"palifico"` // see PalificoRule
	Bids     []Move `json:"bids"`     // in the order made
	End      Move   `json:"end"`      // the challenge, spot on or forfeit
	Bid      Bid    `json:"bid"`      // the standing bid; zero after a forfeit before any
	Bidder   Seat   `json:"bidder"`   // who made Bid, or NoSeat
	Count    int    `json:"count"`    // how many dice counted towards Bid, even after a forfeit

	// Loser lost a die or forfeited. It is NoSeat after a right spot on, even
	// if the other players lost dice. DiceAfter shows every change.
	Loser     Seat  `json:"loser"`
	DiceAfter []int `json:"diceAfter"` // by seat
}

// Counts reports whether a die showing f counted towards the round's Bid, so
// that a reveal can mark those dice without knowing the rules.
func (r Round) Counts(f Face) bool {
	return f.onDie(maxSides) && r.Bid != Bid{} && (f == r.Bid.Face || f == r.Wild)
}

// A table is the part of a game that never changes.
type table struct {
	names []string
	rules Rules
	rng   RNG
}

// hasSeat needs only one comparison, since a negative seat becomes a huge uint.
func (t *table) hasSeat(s Seat) bool { return uint(s) < uint(len(t.names)) }

// A lineup is how many dice each seat has, with the order of play and the finishing
// places that result.
type lineup struct {
	dice     perSeat
	follower perSeat // the next seat with dice
	places   perSeat // the finishing place of a seat that is out, or 0
}

// lineupAfter returns the lineup once the seats hold these dice. Seats that have just
// gone out get their place. If seats 0 and 3 go out and two players are left, gone
// is 0x1001, and both come third: places gains 0x3003.
func (l lineup) lineupAfter(dice perSeat, seats int) lineup {
	if gone := l.dice.playing() - dice.playing(); gone != 0 {
		l.follower = dice.followers(seats)
		l.places += gone * perSeat(dice.players()+1)
	}
	l.dice = dice
	return l
}

// A deal is the part of a round that bids do not change. Once the hands are rolled,
// every state of the round shares it. Its fields have small types so that it fits
// in 144 bytes, together with its hands. Make one with newDeal.
type deal struct {
	*table
	previous round // finished; zero before round 1
	lineup
	hands       *[maxSeats]Hand
	firstStep   int   // the moves made in earlier rounds
	number      int32 // cannot overflow: so many rounds would fill hundreds of GiB
	total       uint8 // the dice in play
	palifico    bool
	hadPalifico seatSet // who has had palifico, in this round or an earlier one
}

// newDeal returns a deal at t, with empty hands.
//
// The hands are behind a pointer of their own to hide them from fmt. For a Game in an
// unexported field, a verb such as %s follows the pointer to the deal, but prints any
// pointer inside the deal as an address. The deal and its hands share one allocation.
func (t *table) newDeal() *deal {
	both := new(struct {
		deal  deal
		hands [maxSeats]Hand
	})
	both.deal.table, both.deal.hands = t, &both.hands
	return &both.deal
}

// A round is one state of a round, in play or finished. It is four words in four
// fields, the most that the compiler keeps in registers. One more of either makes
// every move several times slower.
type round struct {
	*deal
	bids bidList
	turn int8 // once finished, the seat that was on turn
	end  ending
}

// A call is a move that ends a round: a challenge, a spot on or a forfeit.
type call uint8

const (
	challenge call = iota + 1
	spotOn
	forfeit
)

var callActions = [...]Action{challenge: ActionChallenge, spotOn: ActionSpotOn, forfeit: ActionForfeit}

func (c call) moveBy(seat Seat) Move { return Move{Seat: seat, Action: callActions[c]} }

// An ending is the call that ended a round, and who made it. It is zero for a round
// in play.
type ending struct {
	call   call
	caller int8
}

func (e ending) move() Move { return e.call.moveBy(Seat(e.caller)) }

// firstRound returns round 1 before it is rolled.
func (t *table) firstRound(dice perSeat, opener Seat) round {
	out := onePerSeat - dice.playing()
	d := t.newDeal()
	d.lineup = lineup{dice, dice.followers(len(t.names)), out * perSeat(dice.players()+1)}
	d.number, d.total = 1, uint8(dice.sum())
	return round{deal: d, turn: int8(opener)}
}

// roll gives a hand to each seat of a new deal that lacks one.
//
// If it fails, the call that led here is refused and the old round goes on. So
// its errors must not name a seat or a number of dice, which would show who would
// have lost.
func (d *deal) roll() error {
	for seat := range Seat(len(d.names)) {
		throw := Throw{int(d.number), seat, d.dice.of(seat), d.rules.Sides}
		if throw.Dice == 0 || d.hands[seat] != (Hand{}) {
			continue
		}
		hand, err := d.rng.Roll(throw)
		if err != nil {
			return ErrRollFailed.errorf("cannot roll round %d: %w", d.number, err)
		}
		if !throw.canGive(hand) {
			return ErrRollFailed.errorf("cannot roll round %d: the RNG gave the wrong number of dice, or a face above %d", d.number, d.rules.Sides)
		}
		d.hands[seat] = hand
	}
	return nil
}

// wild returns the face that is wild now, or 0.
func (r round) wild() Face {
	if r.palifico || r.rules.WildUntilBid && r.bids.hasBidOn(r.rules.Wild) {
		return 0
	}
	return r.rules.Wild
}

// compare ranks two bids as this round does.
func (d *deal) compare(a, b Bid) int {
	if d.palifico {
		return Rules{}.Compare(a, b)
	}
	return d.rules.compare(a, b)
}

// count returns how many dice on the table count towards a bid on f.
func (r round) count(f Face) int {
	n, faces := 0, faceSetOf(f, r.wild())
	for _, hand := range r.hands[:len(r.names)] {
		n += hand.countOf(faces)
	}
	return n
}

func (r round) finished() bool { return r.end.call != 0 }

// steps returns the number of moves made since the game began.
func (r round) steps() int {
	if r.finished() {
		return r.firstStep + r.bids.len() + 1
	}
	return r.firstStep + r.bids.len()
}

// standing returns the standing bid, or the zero Bid.
func (r round) standing() Bid {
	quantity, face := r.bids.last()
	return Bid{quantity, face}
}

// bidder returns who made the standing bid, or NoSeat.
func (r round) bidder() Seat {
	if r.bids.empty() {
		return NoSeat
	}
	return r.dice.previousWithDice(Seat(r.turn))
}

// opener returns who opened the round, or is about to.
func (r round) opener() Seat {
	for !r.bids.empty() {
		r = r.withoutBid()
	}
	return Seat(r.turn)
}

// bidMoves returns the round's bids in order, with room for the given number of
// spare moves.
func (r round) bidMoves(spare int) []Move {
	n := r.bids.len()
	moves := make([]Move, n, n+spare)
	for i := n - 1; i >= 0; i-- {
		m := &moves[i] // setting the fields is faster than copying in a whole Move
		m.Action, m.Bid = ActionBid, r.standing()
		r = r.withoutBid()
		m.Seat = Seat(r.turn)
	}
	return moves
}

// withBid returns the round after a legal bid.
func (r round) withBid(b Bid) round {
	r.bids, r.turn = r.bids.push(b.Quantity, b.Face), int8(r.follower.of(Seat(r.turn)))
	return r
}

// withoutBid returns the round as it was before its standing bid.
func (r round) withoutBid() round {
	r.bids, r.turn = r.bids.pop(), int8(r.bidder())
	return r
}

// An outcome is the result of a finished round.
type outcome struct {
	dice   perSeat
	loser  Seat // NoSeat after a right spot on
	opener Seat // due to open the next round; it may be out
}

// settle works out the outcome of a finished round.
func (r round) settle() outcome {
	caller, bid := Seat(r.end.caller), r.standing()
	switch {
	case r.end.call == challenge:
		loser, winner := r.dice.previousWithDice(caller), caller // the bidder loses, unless the bid holds
		if r.count(bid.Face) >= bid.Quantity {
			loser, winner = winner, loser
		}
		return outcome{r.dice.plus(loser, -1), loser, r.openerAfter(loser, winner)}
	case r.end.call == forfeit:
		return outcome{r.dice.plus(caller, -r.dice.of(caller)), caller, Seat(r.turn)}
	case r.count(bid.Face) != bid.Quantity: // a wrong spot on
		return outcome{r.dice.plus(caller, -1), caller, caller}
	}
	return outcome{r.diceAfterSpotOn(caller), NoSeat, caller}
}

// openerAfter returns the seat that is due to open after a challenge.
func (r round) openerAfter(loser, winner Seat) Seat {
	switch r.rules.Opener {
	case WinnerOpens:
		return winner
	case RotateOpens:
		return r.opener() + 1
	case AfterChallengerOpens:
		return Seat(r.end.caller) + 1
	}
	return loser
}

// diceAfterSpotOn returns each seat's dice after a right spot on.
func (d *deal) diceAfterSpotOn(caller Seat) perSeat {
	dice := d.dice
	switch d.rules.SpotOn {
	case Calza, RegainOne:
		if dice.of(caller) < d.rules.DicePerPlayer {
			dice = dice.plus(caller, +1)
		}
	case OthersLose:
		for seat := d.dice.firstWithDice(caller + 1); seat != caller; seat = d.dice.firstWithDice(seat + 1) {
			dice = dice.plus(seat, -1)
		}
	}
	return dice
}

// nextRound deals the round that follows r, which has finished with the outcome o.
func (r round) nextRound(o outcome) (round, error) {
	d := r.newDeal()
	d.previous = r
	d.lineup = r.lineupAfter(o.dice, len(r.names))
	d.firstStep = r.steps()
	d.number = r.number + 1
	d.total = uint8(o.dice.sum())
	d.hadPalifico = r.hadPalifico
	if r.bringsPalifico(o) {
		d.palifico, d.hadPalifico, o.opener = true, d.hadPalifico.with(o.loser), o.loser
	}
	return round{deal: d, turn: int8(d.dice.firstWithDice(o.opener))}, d.roll()
}

// bringsPalifico reports whether the round after the outcome o is the loser's
// palifico.
func (d *deal) bringsPalifico(o outcome) bool {
	return d.rules.Palifico != NoPalifico && o.loser != NoSeat && o.dice.of(o.loser) == 1 &&
		!d.hadPalifico.has(o.loser) && d.rules.enoughForPalifico(o.dice.players())
}

// reveal returns a finished round as the public sees it.
func (r round) reveal() Round {
	o, bid := r.settle(), r.standing()
	shown := Round{
		Number:    int(r.number),
		Hands:     r.handsBySeat(),
		Wild:      r.wild(),
		Palifico:  r.palifico,
		Bids:      r.bidMoves(0),
		End:       r.end.move(),
		Bid:       bid,
		Bidder:    r.bidder(),
		Loser:     o.loser,
		DiceAfter: make([]int, len(r.names)),
	}
	if !r.bids.empty() {
		shown.Count = r.count(bid.Face)
	}
	for seat := range shown.DiceAfter {
		shown.DiceAfter[seat] = o.dice.of(Seat(seat))
	}
	return shown
}

func (d *deal) handsBySeat() []Hand {
	hands := make([]Hand, len(d.names))
	copy(hands, d.hands[:])
	return hands
}

// winner returns the one seat that has dice after a game's last round.
func (r round) winner() Seat { return r.settle().dice.firstWithDice(0) }
