package liarsdice_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

var (
	actions    = []ld.Action{ld.ActionBid, ld.ActionChallenge, ld.ActionSpotOn, ld.ActionForfeit}
	raiseRules = []ld.RaiseRule{ld.QuantityFirst, ld.FaceFirst, ld.NeverLower, ld.QuantityOrFace, ld.WildDouble, ld.WildDoubleNeverLower, ld.WildDoubleStrict, ld.WildHalf, ld.WildOverHalf, ld.WildHighest}
	names      = strings.Fields("red blue green gold pink grey teal plum lime navy rust jade")
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// found returns v, and panics if the query that gave it found nothing.
func found[T any](v T, ok bool) T {
	if !ok {
		panic(fmt.Sprintf("no %T found", v))
	}
	return v
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func bid(quantity int, face ld.Face) ld.Bid { return ld.Bid{Quantity: quantity, Face: face} }

func hand(faces ...ld.Face) ld.Hand { return must(ld.NewHand(faces...)) }

func withOneDieChanged(h ld.Hand, sides int) ld.Hand {
	faces := h.Faces()
	faces[0] = faces[0]%ld.Face(sides) + 1
	return hand(faces...)
}

func diceOf(g ld.Game) (dice []int) {
	for _, p := range g.Players() {
		dice = append(dice, p.Dice)
	}
	return dice
}

// bytesAllocated returns how much memory work asks for in all.
func bytesAllocated(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func errorOf[T any](_ T, err error) error { return err }

// codeOf returns the outermost code of err, or "" for nil.
func codeOf(err error) ld.Error {
	var code ld.Error
	if err != nil && !errors.As(err, &code) {
		panic(fmt.Sprintf("%q has no code", err))
	}
	return code
}

// factsOf returns the MoveError in err, without its English.
func factsOf(err error) ld.MoveError {
	var refusal *ld.MoveError
	if !errors.As(err, &refusal) {
		panic(fmt.Sprintf("%q has no MoveError", err))
	}
	facts := *refusal
	facts.Message = ""
	return facts
}

// dealt starts a game with scripted rounds, each written as "12246 24456", with
// "-" for a seat that is out.
func dealt(rules ld.Rules, rounds ...string) ld.Game {
	script := make([][][]ld.Face, len(rounds))
	for i, round := range rounds {
		for _, digits := range strings.Fields(round) {
			var faces []ld.Face
			for _, d := range strings.Trim(digits, "-") {
				faces = append(faces, ld.Face(d-'0'))
			}
			script[i] = append(script[i], faces)
		}
	}
	c := ld.Config{Players: names[:len(script[0])], Rules: rules, RNG: ld.Scripted(script...)}
	for seat, faces := range script[0] {
		if c.StartDice = append(c.StartDice, len(faces)); faces == nil {
			c.Midgame.Out = append(c.Midgame.Out, ld.Seat(seat))
		}
	}
	return must(ld.New(c))
}

// twoHands deals red and blue, who hold three fours between them.
func twoHands() ld.Game { return dealt(ld.Rules{}, "12246 24456") }

// ranges returns what the seat on turn may bid, lowest first, as in "3 to 10 fives,
// exactly 3 sixes".
func ranges(g ld.Game) string {
	var texts []string
	for _, r := range g.View(g.Turn()).Ranges {
		if r.Min == r.Max {
			texts = append(texts, fmt.Sprint("exactly ", bid(r.Max, r.Face)))
		} else {
			texts = append(texts, fmt.Sprint(r.Min, " to ", bid(r.Max, r.Face)))
		}
	}
	return strings.Join(texts, ", ")
}

// try makes a typed move for the seat on turn, or for a name, as in "blue: resign".
func try(g ld.Game, text string) (ld.Game, error) {
	seat := g.Turn()
	if name, rest, ok := strings.Cut(text, ":"); ok {
		seat, text = g.SeatOf(name), rest
	}
	return g.Apply(must(ld.ParseMove(seat, text)))
}

// after makes typed moves that must be legal.
func after(g ld.Game, texts ...string) ld.Game {
	for _, text := range texts {
		g = must(try(g, text))
	}
	return g
}

// refused checks that the typed move is refused with this code and changes nothing.
func refused(t require.TestingT, g ld.Game, text string, code ld.Error) {
	same, err := try(g, text)
	require.Equal(t, code, codeOf(err), text)
	require.Equal(t, g, same, text)
}

// everyBid lists all bids with a quantity of up to dice+1, in the order of a MoveList.
func everyBid(seat ld.Seat, dice int) []ld.Move {
	moves := make([]ld.Move, 0, 6*(dice+1)+2)
	for face := ld.Face(1); face <= 6; face++ {
		for quantity := 1; quantity <= dice+1; quantity++ {
			moves = append(moves, ld.Move{Seat: seat, Action: ld.ActionBid, Bid: bid(quantity, face)})
		}
	}
	return moves
}

// everyMove is everyBid, and then a challenge and a spot on.
func everyMove(seat ld.Seat, dice int) []ld.Move {
	return append(everyBid(seat, dice), ld.Move{Seat: seat, Action: ld.ActionChallenge}, ld.Move{Seat: seat, Action: ld.ActionSpotOn})
}

func tableOfFive(rules ld.Rules, seed uint64) ld.Config {
	return ld.Config{Players: names[:5], Rules: rules, RNG: ld.Seeded(seed)}
}

func largestTable(seed uint64) ld.Config {
	return ld.Config{Players: names, Rules: ld.Rules{MaxPlayers: 12, DicePerPlayer: 10}, RNG: ld.Seeded(seed)}
}

// threeRounds returns a game in round 3, in which red went out in round 1.
func threeRounds() ld.Game {
	g := dealt(ld.Rules{Sides: 4}, "1 22 33", "- 12 34", "- 1 44")
	return after(g, "2 ones", "liar", "3 fours", "liar", "1 one")
}

// countingKey returns the key 00 01 02 … 1f.
func countingKey() (key [32]byte) {
	for i := range key {
		key[i] = byte(i)
	}
	return key
}

func throw(round int, seat ld.Seat, dice, sides int) ld.Throw {
	return ld.Throw{Round: round, Seat: seat, Dice: dice, Sides: sides}
}

// filled returns r with the defaults filled in.
func filled(r ld.Rules) ld.Rules {
	r.DicePerPlayer, r.Sides, r.MaxPlayers = cmp.Or(r.DicePerPlayer, 5), cmp.Or(r.Sides, 6), cmp.Or(r.MaxPlayers, 5)
	return r
}

// below returns a random number from 0 to n-1.
func below(n int, source *rand.PCG) int { return int(source.Uint64() >> 32 * uint64(n) >> 32) }

// randomPlay finishes g with moves picked evenly from the legal ones.
func randomPlay(g ld.Game, source *rand.PCG) ld.Game {
	for !g.Over() {
		legal := g.LegalMoves(g.Turn())
		g = must(g.Apply(legal.At(below(legal.Len(), source))))
	}
	return g
}

// bidAll makes the lowest bid until none is left.
func bidAll(g ld.Game) ld.Game {
	for lowest, ok := g.MinBid(); ok; lowest, ok = g.MinBid() {
		g = must(g.Bid(g.Turn(), lowest))
	}
	return g
}

// walk counts the states from g on, g included, and the finished games among them.
func walk(g ld.Game) (states, finished int) {
	if g.Over() {
		return 1, 1
	}
	legal := g.LegalMoves(g.Turn())
	for i := range legal.Len() {
		s, f := walk(must(g.Apply(legal.At(i))))
		states, finished = states+s, finished+f
	}
	return states + 1, finished
}

func save(g ld.Game) []byte { return must(json.Marshal(g.Record())) }

func load(data []byte, rng ld.RNG) (ld.Game, error) {
	rec, err := ld.ReadRecord(bytes.NewReader(data))
	if err != nil {
		return ld.Game{}, err
	}
	return ld.Replay(rec, rng)
}

func read(text string) (ld.Record, error) { return ld.ReadRecord(strings.NewReader(text)) }

// snapshot returns all that can be seen of g, as text that shares no memory with it.
func snapshot(g ld.Game) string {
	return fmt.Sprint(g, g.Moves(), g.Players(), g.Rounds(),
		string(must(json.Marshal(g.Record()))), string(must(json.Marshal(g.View(g.Turn())))))
}

// countedFrom returns v as it would be if the game had begun with the round of start.
// It copies what it changes, since a view of the model shares memory with the model.
func countedFrom(start, v ld.View) ld.View {
	earlier := start.RoundNumber - 1
	v.Step -= start.Step - len(start.Bids)
	v.RoundNumber -= earlier
	if v.LastRound != nil {
		last := *v.LastRound
		v.LastRound = &last
		if last.Number -= earlier; last.Number < 1 {
			v.LastRound = nil
		}
	}
	out := slices.DeleteFunc(slices.Clone(start.Players), func(p ld.Player) bool { return p.Dice > 0 })
	v.Places = slices.Clone(v.Places)
	for _, p := range out {
		v.Places[p.Seat] = len(v.Players) - len(out) + 1
	}
	return v
}

// scribble zeroes every element of every slice that v leads to, up to its capacity.
func scribble(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		scribble(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			scribble(v.Field(i))
		}
	case reflect.Slice:
		for _, item := range v.Slice(0, v.Cap()).Seq2() {
			scribble(item)
			item.SetZero()
		}
	}
}

// The generators below make the games for every property.

func oneOf[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

func between(t *rapid.T, label string, least, most int) int {
	return rapid.IntRange(least, most).Draw(t, label)
}

// anyInt draws any int. It favours those that would look like a valid seat, face
// or quantity if the library cut off their high bits.
var anyInt = rapid.OneOf(
	rapid.IntRange(-2, 14),
	rapid.Int(),
	rapid.Custom(func(t *rapid.T) int {
		return oneOf(t, "base", 16, 64, 128, 256, 1024, 1<<16, -256, math.MinInt, math.MaxInt-6, math.MaxInt>>31+1) + between(t, "offset", 0, 6)
	}),
)

func drawRules(t *rapid.T) ld.Rules {
	r := ld.Rules{
		DicePerPlayer: oneOf(t, "dice", 2, 3, 0, 1, 4, 5, 6, 7, 8, 9, 10),
		Sides:         oneOf(t, "sides", 0, 2, 3, 4, 5, 6),
		MaxPlayers:    oneOf(t, "maxPlayers", 0, 12, 2, 3, 6, 9, 4, 5, 7, 8, 10, 11),
		Raise:         oneOf(t, "raise", raiseRules...),
		Opener:        oneOf(t, "opener", ld.LoserOpens, ld.WinnerOpens, ld.RotateOpens, ld.AfterChallengerOpens),
		SpotOn:        oneOf(t, "spotOn", ld.NoSpotOn, ld.OthersLose, ld.Calza, ld.RegainOne),
		Palifico:      oneOf(t, "palifico", ld.NoPalifico, ld.FaceLocked, ld.OneDieFree),
		WildUntilBid:  oneOf(t, "wildUntilBid", false, false, true),
		MinOpening:    oneOf(t, "minOpening", ld.NoMinOpening, ld.NoMinOpening, ld.OnePerPlayer),
		WildBids:      oneOf(t, "wildBids", ld.AnyWildBids, ld.AnyWildBids, ld.NoWildOpening, ld.NoWildBids),
	}
	r.PalificoWithTwo = r.Palifico != ld.NoPalifico && rapid.Bool().Draw(t, "palificoWithTwo")
	if strings.HasPrefix(string(r.Raise), "wild-") || r.WildUntilBid || r.WildBids != ld.AnyWildBids || rapid.Bool().Draw(t, "hasWild") {
		r.Wild = ld.Face(between(t, "wild", 1, filled(r).Sides))
	}
	return r
}

func drawConfig(t *rapid.T) ld.Config {
	c := ld.Config{Rules: drawRules(t)}
	seats := min(oneOf(t, "seats", 3, 4, 2, 5, 6, 7, 9, 12), filled(c.Rules).MaxPlayers)
	c.Players, c.First = names[:seats], ld.Seat(between(t, "first", 0, seats-1))
	if rapid.Bool().Draw(t, "uneven") {
		c.StartDice = rapid.SliceOfN(rapid.IntRange(1, filled(c.Rules).DicePerPlayer), seats, seats).Draw(t, "startDice")
	}
	if oneOf(t, "midgame", false, false, true) {
		drawMidgame(t, &c)
	}
	seed := rapid.Uint64().Draw(t, "seed")
	c.RNG = oneOf(t, "rng", ld.Seeded(seed), ld.Keyed([32]byte{byte(seed), byte(seed >> 8)}))
	return c
}

// drawMidgame moves the start of c into the middle of a game.
func drawMidgame(t *rapid.T, c *ld.Config) {
	seats := len(c.Players)
	seat := rapid.Map(rapid.IntRange(0, seats-1), func(n int) ld.Seat { return ld.Seat(n) })
	notFirst := seat.Filter(func(s ld.Seat) bool { return s != c.First })
	m := ld.Midgame{Out: rapid.SliceOfNDistinct(notFirst, 0, seats-2, rapid.ID).Draw(t, "out")}
	if c.Rules.Palifico != ld.NoPalifico {
		m.HadPalifico = rapid.SliceOfDistinct(seat, rapid.ID).Draw(t, "hadPalifico")
		m.Palifico = (seats-len(m.Out) > 2 || c.Rules.PalificoWithTwo) && rapid.Bool().Draw(t, "inPalifico")
	}
	if m.Palifico {
		if c.StartDice == nil {
			c.StartDice = slices.Repeat([]int{filled(c.Rules).DicePerPlayer}, seats)
		}
		c.StartDice[c.First] = 1
	}
	if c.StartDice != nil {
		for _, s := range m.Out {
			c.StartDice[s] = 0
		}
	}
	c.Midgame = m
}

func drawSeat(t *rapid.T, g ld.Game) ld.Seat {
	return ld.Seat(between(t, "seat", -1, len(g.Players())))
}

// drawMove returns a move that is often legal, and often nearly so.
func drawMove(t *rapid.T, g ld.Game) ld.Move {
	m := ld.Move{Seat: g.Turn(), Action: ld.ActionBid}
	standing, _ := g.StandingBid()
	face := ld.Face(between(t, "face", 1, g.Rules().Sides))
	switch oneOf(t, "kind", "lowest", "challenge", "true", "spot on", "legal", "near", "challenge", "any seat", "junk") {
	case "lowest":
		m.Bid, _ = g.MinBid()
	case "true": // so that a spot on can be right
		hands := g.Record().Rounds[g.RoundNumber()-1].Hands
		m.Bid = bid(recount(hands, face, g.View(ld.NoSeat).Wild), face)
	case "legal":
		if legal := g.LegalMoves(m.Seat); legal.Len() > 0 {
			m = legal.At(between(t, "index", 0, legal.Len()-1))
		}
	case "near":
		m.Bid = bid(standing.Bid.Quantity+between(t, "more", -1, 2), face)
	case "challenge":
		m.Action = ld.ActionChallenge
	case "spot on":
		m.Action = ld.ActionSpotOn
	case "any seat":
		m.Seat, m.Action = drawSeat(t, g), oneOf(t, "action", ld.ActionSpotOn, ld.ActionSpotOn, ld.ActionChallenge, ld.ActionForfeit)
	case "junk":
		m.Seat = oneOf(t, "junkSeat", m.Seat, ld.Seat(anyInt.Draw(t, "anySeat")))
		m.Action = oneOf(t, "action", ld.ActionBid, ld.ActionBid, ld.ActionChallenge, ld.ActionSpotOn, ld.ActionForfeit, "", "Bid")
		m.Bid = bid(anyInt.Draw(t, "quantity"), oneOf(t, "junkFace", face, ld.Face(anyInt.Draw(t, "anyFace"))))
	}
	return m
}

// drawStates tries generated moves, and returns the game before the first and
// after each that was accepted.
func drawStates(t *rapid.T, c ld.Config) []ld.Game {
	g := must(ld.New(c))
	states := []ld.Game{g}
	slowBids := oneOf(t, "slowBids", 0, 0, 0, 6, 13) // start each round with this number of lowest bids, to make it long
	for range oneOf(t, "tries", 40, 80, 15, 5, 1, 0) {
		lowest, ok := g.MinBid()
		m := ld.Move{Seat: g.Turn(), Action: ld.ActionBid, Bid: lowest}
		if !ok || len(g.View(ld.NoSeat).Bids) >= slowBids {
			m = drawMove(t, g)
		}
		if next, err := g.Apply(m); err == nil {
			g, states = next, append(states, next)
		}
		if g.Over() {
			break
		}
	}
	return states
}

// drawGame returns a game at any moment, from the first roll to the win.
func drawGame(t *rapid.T, c ld.Config) ld.Game {
	states := drawStates(t, c)
	return states[len(states)-1]
}

// drawUnfinished returns a game at any moment before the win.
func drawUnfinished(t *rapid.T, c ld.Config) ld.Game {
	states := slices.DeleteFunc(drawStates(t, c), ld.Game.Over)
	return states[len(states)-1]
}

// drawStandingBids yields up to eight moments of a game, each with a standing bid
// and with the model at that moment. If nobody has bid yet, it makes an opening bid.
func drawStandingBids(t *rapid.T) iter.Seq2[ld.Game, *model] {
	c := drawConfig(t)
	states := slices.DeleteFunc(drawStates(t, c), ld.Game.Over)
	require.NotEmpty(t, states)
	return func(yield func(ld.Game, *model) bool) {
		for _, g := range states[max(0, len(states)-8):] {
			m := newModel(c, g.Moves()...)
			if len(m.bids) == 0 {
				opening := oneOf(t, "opening", m.legal(m.turn)...)
				g = must(g.Apply(opening))
				m.play(opening)
			}
			if !yield(g, m) {
				return
			}
		}
	}
}

// A property proves nothing about a state that it never sees, so check that the
// generators reach the rare ones.
func TestGeneratorsReachTheRareStates(t *testing.T) {
	games := rapid.Custom(func(t *rapid.T) ld.Game { return drawGame(t, drawConfig(t)) })
	seen := map[string]int{}
	note := func(what string, happened bool) {
		seen[what] += map[bool]int{true: 1}[happened]
	}
	for seed := range 3000 {
		g := games.Example(seed)
		note("win", g.Over())
		note("start with a seat out", g.Record().Midgame.Out != nil)
		note("start in palifico", g.Record().Midgame.Palifico)
		note("twelve players", len(g.Players()) == 12)
		for _, r := range g.Rounds() {
			note("palifico", r.Palifico)
			withDice := slices.DeleteFunc(slices.Clone(r.Hands), ld.Hand{}.Equal)
			note("palifico with two", r.Palifico && len(withDice) == 2 && r.Number > 1)
			note("start in palifico with two", r.Palifico && len(withDice) == 2 && r.Number == 1)
			note("a face changed in palifico", r.Palifico && len(r.Bids) > 0 && r.Bids[0].Bid.Face != r.Bid.Face)
			note("a barred wild face bid in palifico", r.Palifico && g.Rules().WildBids == ld.NoWildBids && r.Bid.Face == g.Rules().Wild)
			note("wilds switched off", !r.Palifico && r.Wild != g.Rules().Wild)
			note("forfeit", r.End.Action == ld.ActionForfeit)
			note("over six bids", len(r.Bids) > 6)
			note("elimination", r.End.Action == ld.ActionChallenge && r.DiceAfter[r.Loser] == 0)
			for _, rule := range []ld.SpotOnRule{ld.OthersLose, ld.Calza, ld.RegainOne} {
				called := r.End.Action == ld.ActionSpotOn && g.Rules().SpotOn == rule
				note("right "+string(rule), called && r.Loser == ld.NoSeat)
				note("wrong "+string(rule), called && r.Loser != ld.NoSeat)
			}
		}
	}
	t.Log(seen)
	assert.NotEmpty(t, seen)
	for what, n := range seen {
		assert.GreaterOrEqual(t, n, 10, what)
	}
}
