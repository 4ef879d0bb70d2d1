// Package liarsdice implements the rules of Liar's Dice.
//
// Two to five players each hide five dice. In turn they bid on how many dice of
// one face the whole table holds. The latest bid is the standing bid, and the
// next player must raise it or challenge it. After a challenge, whoever was wrong
// loses a die. The last player with dice wins.
//
// [Rules] adds house rules, such as those of [Perudo], and [ParseRules] chooses them
// by name. Among them are "spot on", a claim that the standing bid is exactly right,
// and "palifico", a special round for a player who drops to one die. A call is any
// move that ends a round: a challenge, a spot on or a forfeit.
//
// A [Game] is an immutable value. A move returns the next Game, or the same one
// and an error that wraps an [Error] code:
//
//	g, err := liarsdice.New(liarsdice.Config{Players: []string{"red", "blue"}})
//	...
//	g, err = g.Bid(0, liarsdice.Bid{Quantity: 3, Face: 4})
//	...
//	g, err = g.Challenge(1)
//
// # Frontends
//
// The host is the program that runs the game. It keeps the Game, which knows every
// hand, and gives each player a [View]: plain data with all that the seat may know
// and do. [ParseMove] reads a typed move, and [Game.Apply] plays it. A refused
// move gives a [MoveError], which a frontend can explain in any language.
//
// # Bots
//
// A fair bot gets only a View. [View.LegalMoves] lists its moves, [View.Chance]
// gives the odds of a bid, and [View.Sample] makes a Game to search in. To play that
// Game out quickly, use [Game.Chance] and [MoveList.BidsOn].
//
// # Dice and replay
//
// Dice come from an [RNG]. The default is unpredictable. With [Keyed], players
// can also check the dice afterwards. [Seeded] and [Scripted] are for tests and
// simulations, and are not safe against a player who cheats.
//
// [Game.Record] gives the dice and moves as data for JSON; [ReadRecord] and
// [Replay] bring the game back, and [Game.At] steps through it. The Record of an
// unfinished game is as secret as the Game.
//
// Structs may gain fields in later releases, so write literals with field names.
package liarsdice

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/liarsdice/liarsdice/internal/clip"
)

// A Game is one moment of a game, with all that led to it. It is immutable and
// cheap to copy: a move returns a new Game, and the old one stays valid, for any
// number of goroutines. It shares no memory that a caller can change. A refused
// move returns the Game as it was, with the error.
//
// Comparing games with == does not compile: use [Game.Equal]. The zero Game has
// no players, is over, and refuses every move with [ErrNotStarted].
type Game struct {
	_   [0]func() // forbids ==, which would compare addresses
	now round     // the round in play, or the last round once the game is over
}

// New checks the config and rolls the first round. Its error is an
// [ErrInvalidConfig] that names the field, or an [ErrRollFailed].
func New(c Config) (Game, error) {
	return c.start(diceWords{list: "the length of StartDice", item: "StartDice[%d]"})
}

// diceWords name the starting dice in errors. A Config has them in StartDice, but a
// record has them in its first hands. item is a format that takes a seat.
type diceWords struct{ list, item string }

// start does the work of New.
func (c *Config) start(words diceWords) (Game, error) {
	t, err := newTable(slices.Clone(c.Players), &c.Rules, c.RNG)
	if err != nil {
		return Game{}, err
	}
	dice, err := t.startDice(c.StartDice, c.Midgame.Out, words)
	if err != nil {
		return Game{}, err
	}
	if !t.hasSeat(c.First) || dice.of(c.First) == 0 {
		return Game{}, ErrInvalidConfig.errorf("First is %d: it must be a seat from 0 to %d that is not in Midgame.Out", c.First, len(t.names)-1)
	}
	r := t.firstRound(dice, c.First)
	if err := r.setPalifico("Midgame", c.First, c.Midgame.HadPalifico, c.Midgame.Palifico); err != nil {
		return Game{}, ErrInvalidConfig.errorf("%w", err)
	}
	if err := r.roll(); err != nil {
		return Game{}, err
	}
	return Game{now: r}, nil
}

// Bid opens the round or raises the standing bid, and passes the turn to the
// next seat with dice.
func (g Game) Bid(seat Seat, bid Bid) (next Game, err error) {
	next.now, err = g.now.bid(seat, bid)
	return next, err
}

// Challenge doubts the standing bid. If the bid holds, the challenger loses a
// die; otherwise the bidder does. Unless that ends the game, the next round is
// rolled at once. [Game.LastRound] has the hands that were shown.
func (g Game) Challenge(seat Seat) (Game, error) { return g.call(challenge, seat) }

// SpotOn claims that the standing bid is exactly right, where the [SpotOnRule]
// allows it. It ends the round as a challenge does.
func (g Game) SpotOn(seat Seat) (Game, error) { return g.call(spotOn, seat) }

// Forfeit gives up all of a seat's dice, in or out of turn. The round ends and its
// hands are shown, but nobody else loses a die. If the game goes on, the seat that
// was on turn opens the next round. If that seat is out, the next with dice does.
func (g Game) Forfeit(seat Seat) (Game, error) { return g.call(forfeit, seat) }

// call ends the round and, unless that wins the game, deals the next.
func (g Game) call(c call, seat Seat) (Game, error) {
	r := g.now
	if f := r.callFault(c, seat); f != noFault {
		return g, r.refuse(f, c.moveBy(seat))
	}
	r.end = ending{c, int8(seat)}
	o := r.settle()
	if o.dice.players() == 1 {
		return Game{now: r}, nil
	}
	next, err := r.nextRound(o)
	if err != nil {
		return g, err
	}
	return Game{now: next}, nil
}

// Apply makes all of the moves in order, or none. If there are several, the error
// says which was refused, and its [MoveError] describes the game just before that.
//
// Take only one move at a time from a player. The hidden dice decide who moves
// after a call, so the error from a list of moves can give them away. Keep that
// error, and all its fields, as secret as the Game.
//
// The refusal of a single move never depends on the hidden dice, except for
// [ErrRollFailed]. Dice are rolled only for a next round, so that error reveals that
// the call would not have ended the game, which hints at the hidden dice.
func (g Game) Apply(moves ...Move) (Game, error) {
	if len(moves) != 1 {
		return g.applyAll(moves)
	}
	switch m := &moves[0]; {
	case m.Action == ActionBid:
		return g.Bid(m.Seat, m.Bid)
	case m.Action == ActionChallenge && m.Bid == Bid{}:
		return g.Challenge(m.Seat)
	case m.Action == ActionSpotOn && m.Bid == Bid{}:
		return g.SpotOn(m.Seat)
	case m.Action == ActionForfeit && m.Bid == Bid{}:
		return g.Forfeit(m.Seat)
	default:
		return g, g.now.refuse(g.now.malformedMoveFault(*m), *m)
	}
}

func (g Game) applyAll(moves []Move) (Game, error) {
	next := g
	for i, m := range moves {
		var err error
		if next, err = next.Apply(m); err != nil {
			return g, fmt.Errorf("move %d of %d: %w", i+1, len(moves), err)
		}
	}
	return next, nil
}

// Over reports whether no move is left: somebody has won, or g is the zero Game.
func (g Game) Over() bool { return !g.now.inPlay() }

// Turn returns the seat that is to move, or NoSeat once the game is over.
func (g Game) Turn() Seat {
	if g.Over() {
		return NoSeat
	}
	return Seat(g.now.turn)
}

// Winner returns the last seat with dice, or NoSeat until there is one.
func (g Game) Winner() Seat {
	if !g.now.finished() {
		return NoSeat
	}
	return g.now.winner()
}

func (g Game) started() bool { return g.now.deal != nil }

// Rules returns the game's rules, with the defaults filled in.
func (g Game) Rules() Rules {
	if !g.started() {
		return Classic()
	}
	return g.now.rules
}

// names returns the table's own slice, which must not be handed out.
func (g Game) names() []string {
	if !g.started() {
		return nil
	}
	return g.now.names
}

// Players returns every player by seat, including those who are out.
func (g Game) Players() []Player {
	players, dice := make([]Player, len(g.names())), g.dice()
	for seat, name := range g.names() {
		players[seat] = Player{Seat(seat), name, dice.of(Seat(seat))}
	}
	return players
}

// Player returns the player at seat. If there is none, its Seat is NoSeat.
func (g Game) Player(seat Seat) Player {
	if !g.started() || !g.now.hasSeat(seat) {
		return Player{Seat: NoSeat}
	}
	return Player{seat, g.names()[seat], g.dice().of(seat)}
}

// dice returns how many dice each seat has now.
func (g Game) dice() perSeat {
	switch {
	case !g.started():
		return 0
	case g.Over():
		return g.now.settle().dice
	}
	return g.now.dice
}

// SeatOf returns the seat of the player with exactly this name, or NoSeat.
func (g Game) SeatOf(name string) Seat { return Seat(slices.Index(g.names(), name)) }

// Hand returns a seat's hidden dice. It is empty if there is no such seat, and
// once that seat is out or the game is over.
func (g Game) Hand(seat Seat) Hand {
	if g.Over() || !g.now.hasSeat(seat) {
		return Hand{}
	}
	return g.now.hands[seat]
}

// TotalDice returns the number of dice in play; once the game is over, the
// winner's.
func (g Game) TotalDice() int { return g.dice().sum() }

// StandingBid returns the latest bid of the round in play. If there is none, it
// returns a Move whose Seat is NoSeat, and false.
func (g Game) StandingBid() (Move, bool) {
	if g.Over() || g.now.bids.empty() {
		return Move{Seat: NoSeat}, false
	}
	return Move{g.now.bidder(), ActionBid, g.now.standing()}, true
}

// MinBid returns the lowest bid that the seat on turn may make. It reports false
// if no legal bid is left, or the game is over.
func (g Game) MinBid() (Bid, bool) { return g.now.minBid() }

// LegalMoves returns every move that seat may make now, other than a forfeit. For a
// seat that is not on turn the list is empty, unless it may call [Calza].
func (g Game) LegalMoves(seat Seat) MoveList { return g.now.legalMoves(seat) }

// RoundNumber returns the number of the round in play, counting from 1; once the
// game is over, that of the last one.
func (g Game) RoundNumber() int {
	if !g.started() {
		return 0
	}
	return int(g.now.number)
}

// LastRound returns the latest finished round, if there is one.
func (g Game) LastRound() (Round, bool) {
	if last := g.lastFinished(); last.finished() {
		return last.reveal(), true
	}
	return Round{}, false
}

// lastFinished returns the latest finished round, or the zero round.
func (g Game) lastFinished() round {
	if g.now.inPlay() {
		return g.now.previous
	}
	return g.now
}

// Step returns the number of moves made so far. Within one game, a host can use
// it as a version, and refuse a move that was made on an older [View].
func (g Game) Step() int {
	if !g.started() {
		return 0
	}
	return g.now.steps()
}

// String describes the game in one line, with public facts only.
func (g Game) String() string {
	if !g.started() {
		return "no game"
	}
	var dice []string
	for _, p := range g.Players() {
		dice = append(dice, fmt.Sprintf("%q has %d", p.Name, p.Dice))
	}
	text := fmt.Sprintf("round %d: %s; ", g.RoundNumber(), strings.Join(dice, ", "))
	if g.Over() {
		return text + fmt.Sprintf("%q won", g.names()[g.Winner()])
	}
	if m, ok := g.StandingBid(); ok {
		text += fmt.Sprintf("%q bid %v; ", g.names()[m.Seat], m)
	}
	return text + fmt.Sprintf("%q to move", g.names()[g.Turn()])
}

// Format prints [Game.String] for every verb, so that none shows a hand. It
// ignores width and flags. Where fmt does not call it, as for %p or a Game in an
// unexported field, fmt prints the Game's own fields. Those show no hand, key or
// seed either.
func (g Game) Format(f fmt.State, _ rune) { _, _ = fmt.Fprint(f, g.String()) }

// MarshalJSON always returns an [ErrInvalidRecord], so that a Game neither leaks
// its hands nor is silently saved as {}. Marshal a [View] or a [Record] instead.
// slog's JSON handler writes this error in place of a Game, so log g.String().
func (g Game) MarshalJSON() ([]byte, error) {
	return nil, ErrInvalidRecord.errorf("a Game has no JSON: send a player its View, or save its Record")
}

// UnmarshalJSON always returns an [ErrInvalidRecord]. Use [ReadRecord] and
// [Replay].
func (g *Game) UnmarshalJSON([]byte) error {
	return ErrInvalidRecord.errorf("a Game has no JSON: read a View, or load a Record with ReadRecord and Replay")
}

// MarshalYAML always returns an [ErrInvalidRecord], as [Game.MarshalJSON] does.
// YAML libraries look for this name. Other encoders may write a Game as nothing.
func (g Game) MarshalYAML() (any, error) {
	return nil, ErrInvalidRecord.errorf("a Game has no YAML: send a player its View, or save its Record")
}

// Config describes a game for [New]. Only Players is needed.
type Config struct {
	Players   []string // distinct names in seat order, each 1 to 256 bytes of UTF-8
	Rules     Rules    // zero for the classic game
	RNG       RNG      // nil for dice that nobody can predict, new for each game
	First     Seat     // who opens round 1
	StartDice []int    // dice by seat: 1 to DicePerPlayer, or 0 for a seat in Midgame.Out; nil for full hands
	Midgame   Midgame  // zero for a whole game
}

// Midgame says what has already happened, for a game that starts in the middle.
// At least two seats must have dice, and First must be one of them.
type Midgame struct {
	Out         []Seat `json:"out,omitempty,omitzero"`         // seats with no dice
	HadPalifico []Seat `json:"hadPalifico,omitempty,omitzero"` // seats that have had their palifico round

	// Palifico makes round 1 the palifico round of First, who then counts as
	// listed in HadPalifico. It needs First to have one die, and at least three
	// seats to have dice, or two under Rules.PalificoWithTwo.
	Palifico bool `json:"palifico,omitempty,omitzero"`
}

// newTable checks the rules and the names. It keeps the names slice without
// copying it.
func newTable(names []string, rules *Rules, rng RNG) (*table, error) {
	t := &table{names: names, rng: orFreshKey(rng)}
	t.rules = *rules
	t.rules.fillDefaults()
	if err := t.rules.check(); err != nil {
		return nil, err
	}
	if n, most := len(names), t.rules.MaxPlayers; n < minSeats || n > most {
		return nil, ErrInvalidConfig.errorf("the number of Players is %d: it must be from %d to %d (Rules.MaxPlayers)", n, minSeats, most)
	}
	for i, name := range names {
		switch {
		case name == "" || len(name) > maxNameBytes:
			return nil, ErrInvalidConfig.errorf("Players[%d] has %d bytes: a name needs 1 to %d", i, len(name), maxNameBytes)
		case !utf8.ValidString(name):
			return nil, ErrInvalidConfig.errorf("Players[%d] is %s: a name must be valid UTF-8", i, clip.Quote(name))
		case slices.Contains(names[:i], name):
			return nil, ErrInvalidConfig.errorf("Players has %s twice: names must differ", clip.Quote(name))
		}
	}
	return t, nil
}

// startDice checks a config's StartDice and Midgame.Out, and returns each seat's
// dice.
func (t *table) startDice(given []int, outSeats []Seat, words diceWords) (dice perSeat, err error) {
	out, err := t.seatSetOf(outSeats)
	switch seats := len(t.names); {
	case err != nil:
		return 0, ErrInvalidConfig.errorf("Midgame.Out %w", err)
	case seats-len(outSeats) < minSeats:
		return 0, ErrInvalidConfig.errorf("Midgame.Out has %d of the %d seats: at least two must have dice", len(outSeats), seats)
	case given != nil && len(given) != seats:
		return 0, ErrInvalidConfig.errorf("%s is %d, for %d players", words.list, len(given), seats)
	}
	for seat := range Seat(len(t.names)) {
		switch most := t.rules.DicePerPlayer; {
		case out.has(seat) && given != nil && given[seat] != 0:
			return 0, ErrInvalidConfig.errorf(words.item+" is %d: a seat in Midgame.Out has no dice", seat, given[seat])
		case out.has(seat):
		case given == nil:
			dice = dice.plus(seat, most)
		case given[seat] < 1 || given[seat] > most:
			return 0, ErrInvalidConfig.errorf(words.item+" is %d: a seat that is not in Midgame.Out starts with 1 to %d dice", seat, given[seat], most)
		default:
			dice = dice.plus(seat, given[seat])
		}
	}
	return dice, nil
}

// seatSetOf checks a list of seats, and returns it as a set. The caller puts the
// list's name in front of an error, as in "Midgame.Out has seat 3 twice".
func (t *table) seatSetOf(seats []Seat) (set seatSet, err error) {
	for _, seat := range seats {
		switch {
		case !t.hasSeat(seat):
			return 0, fmt.Errorf("has seat %d: seats go from 0 to %d", seat, len(t.names)-1)
		case set.has(seat):
			return 0, fmt.Errorf("has seat %d twice", seat)
		}
		set = set.with(seat)
	}
	return set, nil
}

// setPalifico checks and stores the palifico state of a new round 1. had lists the
// seats that have had their palifico round, and isPalifico says whether this round
// is the opener's. owner is the struct that they came from, "Midgame" or "View", for
// error messages.
func (d *deal) setPalifico(owner string, opener Seat, had []Seat, isPalifico bool) error {
	set, err := d.seatSetOf(had)
	switch {
	case err != nil:
		return fmt.Errorf("%s.HadPalifico %w", owner, err)
	case isPalifico && d.rules.Palifico == NoPalifico:
		return fmt.Errorf("%s.Palifico is true, but the rules have no palifico", owner)
	case set != 0 && d.rules.Palifico == NoPalifico:
		return fmt.Errorf("%s.HadPalifico has seats, but the rules have no palifico", owner)
	case isPalifico && d.dice.of(opener) != 1:
		return fmt.Errorf("%s.Palifico needs an opener with one die, but seat %d has %d", owner, opener, d.dice.of(opener))
	case isPalifico && !d.rules.enoughForPalifico(d.dice.players()):
		return fmt.Errorf("%s.Palifico needs more than two seats with dice, or Rules.PalificoWithTwo", owner)
	case isPalifico:
		set = set.with(opener)
	}
	d.palifico, d.hadPalifico = isPalifico, set
	return nil
}
