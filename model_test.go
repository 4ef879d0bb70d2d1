package liarsdice_test

import (
	"slices"

	ld "github.com/liarsdice/liarsdice"
)

// model is the game written as plainly as possible: mutable, on slices, and
// with no intervals or bit tricks. The library must always agree with it.
type model struct {
	config       ld.Config
	dice         []int
	hands        []ld.Hand
	bids         []ld.Move
	rounds       []ld.Round
	turn, opener ld.Seat
	palifico     bool
	hadPalifico  []bool
	places       []int
	step         int
}

func newModel(c ld.Config, moves ...ld.Move) *model {
	c.Rules = filled(c.Rules)
	m := &model{config: c, dice: slices.Clone(c.StartDice), hadPalifico: make([]bool, len(c.Players))}
	if m.dice == nil {
		m.dice = slices.Repeat([]int{c.Rules.DicePerPlayer}, len(c.Players))
	}
	m.places = make([]int, len(c.Players))
	for _, seat := range c.Midgame.Out {
		m.dice[seat] = 0
	}
	for _, seat := range c.Midgame.HadPalifico {
		m.hadPalifico[seat] = true
	}
	if c.Midgame.Palifico {
		m.palifico, m.hadPalifico[c.First] = true, true
	}
	m.deal(c.First)
	for _, move := range moves {
		m.play(move)
	}
	return m
}

func (m *model) clone() *model {
	c := *m
	c.dice, c.hadPalifico, c.places = slices.Clone(m.dice), slices.Clone(m.hadPalifico), slices.Clone(m.places)
	c.bids, c.rounds = slices.Clip(m.bids), slices.Clip(m.rounds)
	return &c
}

func (m *model) deal(opener ld.Seat) {
	m.hands, m.bids = make([]ld.Hand, len(m.dice)), []ld.Move{}
	for seat, n := range m.dice {
		if n == 0 && m.places[seat] == 0 {
			m.places[seat] = m.playersLeft() + 1
		}
	}
	if m.over() {
		m.turn, m.places[m.withDice(0)] = ld.NoSeat, 1
		return
	}
	for seat, n := range m.dice {
		if n > 0 {
			throw := ld.Throw{Round: len(m.rounds) + 1, Seat: ld.Seat(seat), Dice: n, Sides: m.config.Rules.Sides}
			m.hands[seat] = must(m.config.RNG.Roll(throw))
		}
	}
	m.turn = m.withDice(opener)
	m.opener = m.turn
}

func (m *model) withDice(seat ld.Seat) ld.Seat {
	for m.dice[int(seat)%len(m.dice)] == 0 {
		seat++
	}
	return seat % ld.Seat(len(m.dice))
}

func (m *model) playersLeft() int {
	n := 0
	for _, dice := range m.dice {
		n += min(dice, 1)
	}
	return n
}

func (m *model) over() bool { return m.playersLeft() == 1 }

func (m *model) seated(seat ld.Seat) bool { return seat >= 0 && int(seat) < len(m.dice) }

// rules returns the rules of the round in play.
func (m *model) rules() ld.Rules {
	r := m.config.Rules
	if m.palifico {
		r.Wild, r.Raise, r.WildBids = 0, ld.QuantityFirst, ld.AnyWildBids
	}
	return r
}

func (m *model) wild() ld.Face {
	r := m.rules()
	for _, move := range m.bids {
		if r.WildUntilBid && move.Bid.Face == r.Wild {
			return 0
		}
	}
	return r.Wild
}

func (m *model) standing() ld.Move {
	if len(m.bids) == 0 {
		return ld.Move{Seat: ld.NoSeat}
	}
	return m.bids[len(m.bids)-1]
}

// refusal returns the code that refuses the move, or "".
func (m *model) refusal(move ld.Move) ld.Error {
	spotOn, calza := move.Action == ld.ActionSpotOn, m.config.Rules.SpotOn == ld.Calza
	switch {
	case m.over():
		return ld.ErrGameOver
	case !slices.Contains(actions, move.Action), move.Action != ld.ActionBid && move.Bid != ld.Bid{}:
		return ld.ErrInvalidMove
	case !m.seated(move.Seat) || m.dice[move.Seat] == 0:
		return ld.ErrNotPlaying
	case move.Action == ld.ActionForfeit:
		return ""
	case spotOn && m.config.Rules.SpotOn == ld.NoSpotOn,
		spotOn && calza && (m.palifico || m.playersLeft() == 2 || move.Seat == m.standing().Seat):
		return ld.ErrSpotOnBarred
	case move.Seat != m.turn && (!spotOn || !calza):
		return ld.ErrNotYourTurn
	case move.Action == ld.ActionBid:
		return m.bidRefusal(move.Bid)
	case len(m.bids) == 0:
		return ld.ErrNoBid
	}
	return ""
}

func (m *model) bidRefusal(b ld.Bid) ld.Error {
	r, old, opening := m.rules(), m.standing().Bid, len(m.bids) == 0
	// Two rules are WildDouble to and from the wild face, and another rule between other faces.
	switch neitherIsWild := b.Face != r.Wild && old.Face != r.Wild; {
	case r.Raise == ld.WildDoubleNeverLower && neitherIsWild:
		r.Raise = ld.NeverLower
	case r.Raise == ld.WildDoubleStrict && neitherIsWild:
		r.Raise = ld.QuantityOrFace
	case r.Raise == ld.WildDoubleNeverLower, r.Raise == ld.WildDoubleStrict:
		r.Raise = ld.WildDouble
	}
	barsLower := r.Raise == ld.FaceFirst || r.Raise == ld.NeverLower || r.Raise == ld.QuantityOrFace
	isFree := r.Palifico == ld.OneDieFree && m.dice[m.turn] == 1
	switch {
	case b.Face < 1 || int(b.Face) > r.Sides || b.Quantity < 1:
		return ld.ErrInvalidBid
	case opening && r.Raise == ld.WildDouble && b.Face == r.Wild,
		opening && r.WildBids == ld.NoWildOpening && b.Face == r.Wild,
		r.WildBids == ld.NoWildBids && b.Face == r.Wild,
		!opening && m.palifico && !isFree && b.Face != old.Face,
		barsLower && b.Face < old.Face:
		return ld.ErrFaceBarred
	case b.Quantity > sum(m.dice),
		!opening && r.Raise == ld.QuantityOrFace && b.Face > old.Face && b.Quantity > old.Quantity:
		return ld.ErrBidTooHigh
	case opening && r.MinOpening == ld.OnePerPlayer && b.Quantity < m.playersLeft(),
		!opening && r.Raise == ld.WildOverHalf && b.Face == r.Wild && 2*b.Quantity <= old.Quantity,
		!opening && rank(r, b) <= rank(r, old):
		return ld.ErrBidTooLow
	}
	return ""
}

// moveError returns the facts of a refusal.
func (m *model) moveError(move ld.Move) ld.MoveError {
	e := ld.MoveError{Code: m.refusal(move), Move: move, Turn: m.turn, Standing: m.standing().Bid}
	barredCalza := e.Code == ld.ErrSpotOnBarred && m.config.Rules.SpotOn == ld.Calza
	switch {
	case e.Code == ld.ErrBidTooHigh && move.Bid.Quantity > sum(m.dice):
		e.Reason = "dice-in-play"
	case e.Code == ld.ErrFaceBarred && m.rules().WildBids == ld.NoWildBids: // no reason, even for an opening bid
	case (e.Code == ld.ErrFaceBarred || e.Code == ld.ErrBidTooLow) && len(m.bids) == 0:
		e.Reason = "opening"
	case (e.Code == ld.ErrFaceBarred || barredCalza) && m.palifico:
		e.Reason = "palifico"
	case barredCalza && m.playersLeft() == 2:
		e.Reason = "two-players"
	case barredCalza:
		e.Reason = "own-bid"
	}
	if e.Code == ld.ErrFaceBarred || e.Code == ld.ErrBidTooHigh || e.Code == ld.ErrBidTooLow {
		e.Nearest = m.nearest(move.Bid)
	}
	return e
}

func (m *model) nearest(b ld.Bid) (nearest ld.Bid) {
	for i, r := range m.view(m.turn).Ranges {
		switch {
		case r.Face == b.Face:
			return bid(min(max(b.Quantity, r.Min), r.Max), r.Face)
		case i == 0:
			nearest = bid(r.Min, r.Face)
		}
	}
	return nearest
}

// rank gives each bid of up to 120 dice a number, which is larger for a higher bid.
func rank(r ld.Rules, b ld.Bid) int {
	switch {
	case r.Raise == ld.FaceFirst:
		return 1000*int(b.Face) + b.Quantity
	case r.Raise == ld.WildHighest && b.Face == r.Wild:
		return 10*b.Quantity + 7
	case (r.Raise == ld.WildDouble || r.Raise == ld.WildDoubleNeverLower || r.Raise == ld.WildDoubleStrict || r.Raise == ld.WildHalf || r.Raise == ld.WildOverHalf) && b.Face == r.Wild:
		return 10*2*b.Quantity + 7
	}
	return 10*b.Quantity + int(b.Face)
}

// play makes a legal move.
func (m *model) play(move ld.Move) {
	m.step++
	if move.Action == ld.ActionBid {
		m.bids, m.turn = append(m.bids, move), m.withDice(m.turn+1)
		return
	}
	r := ld.Round{
		Number: len(m.rounds) + 1, Hands: m.hands, Wild: m.wild(), Palifico: m.palifico,
		Bids: m.bids, End: move, Bid: m.standing().Bid, Bidder: m.standing().Seat,
	}
	r.Count = recount(r.Hands, r.Bid.Face, r.Wild)
	var opener ld.Seat
	r.Loser, opener = m.settle(r)
	r.DiceAfter = slices.Clone(m.dice)
	m.rounds = append(m.rounds, r)
	m.palifico = m.config.Rules.Palifico != ld.NoPalifico && r.Loser != ld.NoSeat &&
		m.dice[r.Loser] == 1 && !m.hadPalifico[r.Loser] &&
		(m.playersLeft() > 2 || m.playersLeft() == 2 && m.config.Rules.PalificoWithTwo)
	if m.palifico {
		m.hadPalifico[r.Loser], opener = true, r.Loser
	}
	m.deal(opener)
}

// settle takes or gives the dice that the end of r calls for.
func (m *model) settle(r ld.Round) (loser, opener ld.Seat) {
	rules, caller := m.config.Rules, r.End.Seat
	switch {
	case r.End.Action == ld.ActionForfeit:
		m.dice[caller] = 0
		return caller, m.turn
	case r.End.Action == ld.ActionChallenge:
		loser, winner := caller, r.Bidder
		if r.Count < r.Bid.Quantity {
			loser, winner = r.Bidder, caller
		}
		m.dice[loser]--
		return loser, map[ld.OpenerRule]ld.Seat{
			ld.LoserOpens: loser, ld.WinnerOpens: winner, ld.RotateOpens: m.opener + 1, ld.AfterChallengerOpens: caller + 1,
		}[rules.Opener]
	case r.Count != r.Bid.Quantity:
		m.dice[caller]--
		return caller, caller
	case rules.SpotOn == ld.Calza, rules.SpotOn == ld.RegainOne:
		m.dice[caller] = min(m.dice[caller]+1, rules.DicePerPlayer)
	default:
		for seat := range m.dice {
			if ld.Seat(seat) != caller {
				m.dice[seat] = max(m.dice[seat]-1, 0)
			}
		}
	}
	return ld.NoSeat, caller
}

// legal tries every bid, a challenge and a spot on, and keeps those that are allowed.
func (m *model) legal(seat ld.Seat) []ld.Move {
	return slices.DeleteFunc(everyMove(seat, sum(m.dice)), func(move ld.Move) bool { return m.refusal(move) != "" })
}

func (m *model) view(seat ld.Seat) ld.View {
	v := ld.View{
		Seat: ld.NoSeat, Rules: m.config.Rules, Step: m.step, RoundNumber: len(m.rounds) + 1,
		TotalDice: sum(m.dice), Wild: m.wild(), Palifico: m.palifico,
		Turn: m.turn, Bids: m.bids, Ranges: []ld.BidRange{}, Winner: ld.NoSeat,
		Places: m.places, HadPalifico: []ld.Seat{},
	}
	if m.seated(seat) {
		v.Seat, v.Hand = seat, m.hands[seat]
	}
	for s, name := range m.config.Players {
		v.Players = append(v.Players, ld.Player{Seat: ld.Seat(s), Name: name, Dice: m.dice[s]})
		if m.hadPalifico[s] {
			v.HadPalifico = append(v.HadPalifico, ld.Seat(s))
		}
	}
	for _, move := range m.legal(seat) {
		switch last := len(v.Ranges) - 1; {
		case move.Action == ld.ActionChallenge:
			v.CanChallenge = true
		case move.Action == ld.ActionSpotOn:
			v.CanSpotOn = true
		case last >= 0 && v.Ranges[last].Face == move.Bid.Face:
			v.Ranges[last].Max = move.Bid.Quantity
		default:
			v.Ranges = append(v.Ranges, ld.BidRange{Face: move.Bid.Face, Min: move.Bid.Quantity, Max: move.Bid.Quantity})
		}
	}
	slices.SortFunc(v.Ranges, func(a, b ld.BidRange) int {
		return rank(m.rules(), bid(a.Min, a.Face)) - rank(m.rules(), bid(b.Min, b.Face))
	})
	if len(m.rounds) > 0 {
		v.LastRound = &m.rounds[len(m.rounds)-1]
	}
	if m.over() {
		v.RoundNumber, v.Winner = len(m.rounds), m.withDice(0)
	}
	return v
}

// recount counts the dice that count towards a bid on face, one by one. A face of 0
// means that there is no bid.
func recount(hands []ld.Hand, face, wild ld.Face) int {
	n := 0
	for _, h := range hands {
		for _, f := range h.Faces() {
			if face != 0 && (f == face || f == wild) {
				n++
			}
		}
	}
	return n
}

func (m *model) walk() (states, finished int) {
	if m.over() {
		return 1, 1
	}
	for _, move := range m.legal(m.turn) {
		next := m.clone()
		next.play(move)
		s, f := next.walk()
		states, finished = states+s, finished+f
	}
	return states + 1, finished
}
