package docs_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/liarsdice/liarsdice"
)

// The code from here to the first test is that of frontends.md.

type table struct {
	id      int // counts the games at this table, from 0
	game    liarsdice.Game
	earlier []liarsdice.Game // by id, for clients that were away
}

func (t *table) rematch(next liarsdice.Game) {
	t.id, t.game, t.earlier = t.id+1, next, append(t.earlier, t.game)
}

func (t *table) timeOut(id, step int) (err error) {
	if id != t.id || step != t.game.Step() || t.game.Over() {
		return nil // the game has moved on
	}
	if _, stands := t.game.StandingBid(); stands {
		t.game, err = t.game.Challenge(t.game.Turn())
	} else {
		lowest, _ := t.game.MinBid() // a round always has an opening bid
		t.game, err = t.game.Bid(t.game.Turn(), lowest)
	}
	return err
}

type client struct {
	id, shown int // the latest game that it knows of, and the last round of it shown
	reveal    func(liarsdice.Round)
}

func (c *client) update(id int, view liarsdice.View) {
	if id > c.id {
		c.id, c.shown = id, 0
	}
	if r := view.LastRound; id == c.id && r != nil && r.Number > c.shown {
		c.reveal(*r) // r.Counts(face) says which dice to mark
		c.shown = r.Number
	}
}

func (t *table) catchUp(seat liarsdice.Seat, id, shown int, send func(id int, view liarsdice.View)) {
	games := append(slices.Clone(t.earlier), t.game)
	for i := max(id, 0); i < len(games); i++ {
		step := 0
		for _, r := range games[i].Rounds() {
			step += len(r.Bids) + 1 // the bids, and the move that ended the round
			if i > id || r.Number > shown {
				then, _ := games[i].At(step)
				send(i, then.View(liarsdice.NoSeat)) // the seat may have been somebody else's
			}
		}
	}
	send(t.id, t.game.View(seat))
}

func TestThePageShowsTheCodeThatIsTestedHere(t *testing.T) {
	source, err := os.ReadFile("frontends_test.go")
	require.NoError(t, err)
	for _, code := range blocks(t, "frontends.md", "go") {
		assert.Contains(t, string(source), code)
	}
}

// A sent view is one that the host has sent, with the id of its game.
type sent struct {
	id   int
	view liarsdice.View
}

// A visitor is a client, with what it has been sent and what it has shown.
type visitor struct {
	client
	away    bool
	inbox   []sent
	reveals []liarsdice.Round
}

func (v *visitor) receive(id int, view liarsdice.View) {
	v.inbox = append(v.inbox, sent{id, view})
	v.update(id, view)
}

// A timer has the id and Step that it noted, and the evening's changes at that time.
type timer struct{ id, step, changes int }

// An evening is a run of games at one table. Each of its exported methods is an
// action of the state machine, except for Check, which runs after every action.
type evening struct {
	recipes  []string // the rules to choose from
	table    table
	visitors []*visitor // by seat; a seat that the game lacks is a spectator
	timers   []timer    // all that were ever started
	changes  int        // the moves and rematches so far
	reveals  []liarsdice.Round
}

func TestEveryClientSeesEachRevealOnceAndNoStaleTimerMoves(t *testing.T) {
	texts := slices.Sorted(maps.Values(recipes(t)))
	rapid.Check(t, func(t *rapid.T) {
		e := &evening{recipes: texts}
		for range 4 {
			v := new(visitor)
			v.reveal = func(r liarsdice.Round) { v.reveals = append(v.reveals, r) }
			e.visitors = append(e.visitors, v)
		}
		e.table.game = e.drawGame(t)
		e.announce()
		t.Repeat(rapid.StateMachineActions(e))
		for seat := range e.visitors {
			e.connect(t, seat)
		}
		e.Check(t)
	})
}

// drawGame returns a new game that is short enough to finish often.
func (e *evening) drawGame(t *rapid.T) liarsdice.Game {
	rules, err := liarsdice.ParseRules(rapid.SampledFrom(e.recipes).Draw(t, "rules"))
	require.NoError(t, err)
	rules.DicePerPlayer = rapid.IntRange(1, 3).Draw(t, "dice")
	g, err := liarsdice.New(liarsdice.Config{
		Players: []string{"a", "b", "c", "d"}[:rapid.IntRange(2, 4).Draw(t, "players")],
		Rules:   rules,
		RNG:     liarsdice.Seeded(rapid.Uint64().Draw(t, "seed")),
	})
	require.NoError(t, err)
	return g
}

// announce does what the page asks for after each change: it starts a timer, and
// sends the new views.
func (e *evening) announce() {
	e.changes++
	e.timers = append(e.timers, timer{e.table.id, e.table.game.Step(), e.changes})
	for seat, v := range e.visitors {
		if !v.away {
			v.receive(e.table.id, e.table.game.View(liarsdice.Seat(seat)))
		}
	}
}

// moved notes the reveal of the latest move, if it has one, and announces the move.
func (e *evening) moved() {
	if _, stands := e.table.game.StandingBid(); !stands {
		r, _ := e.table.game.LastRound()
		e.reveals = append(e.reveals, r)
	}
	e.announce()
}

func (e *evening) Move(t *rapid.T) {
	g := e.table.game
	if g.Over() {
		t.Skip()
	}
	moves := append(slices.Collect(g.LegalMoves(g.Turn()).All()), liarsdice.Move{Seat: g.Turn(), Action: liarsdice.ActionForfeit})
	slices.Reverse(moves) // rapid favours the first few, and the calls end rounds
	var err error
	e.table.game, err = g.Apply(rapid.SampledFrom(moves).Draw(t, "move"))
	require.NoError(t, err)
	e.moved()
}

func (e *evening) TimeOut(t *rapid.T) { e.fire(t, e.timers[len(e.timers)-1]) }

func (e *evening) FireEveryOldTimer(t *rapid.T) {
	for _, old := range e.timers[:len(e.timers)-1] {
		e.fire(t, old)
	}
}

func (e *evening) fire(t *rapid.T, timer timer) {
	before := e.table.game
	require.NoError(t, e.table.timeOut(timer.id, timer.step))
	if timer.changes != e.changes || before.Over() {
		require.True(t, before.Equal(e.table.game), "a stale timer moved")
		return
	}
	want := liarsdice.Move{Seat: before.Turn(), Action: liarsdice.ActionChallenge}
	if v := before.View(before.Turn()); !v.CanChallenge {
		want.Action, want.Bid = liarsdice.ActionBid, liarsdice.Bid{Quantity: v.Ranges[0].Min, Face: v.Ranges[0].Face}
	}
	require.Equal(t, append(before.Moves(), want), e.table.game.Moves())
	e.moved()
}

// Rematch starts a new game, whether or not the old one has a winner.
func (e *evening) Rematch(t *rapid.T) {
	if rapid.Bool().Draw(t, "finish") {
		for !e.table.game.Over() {
			e.TimeOut(t)
		}
	}
	e.table.rematch(e.drawGame(t))
	e.announce()
}

func (e *evening) Leave(t *rapid.T) { rapid.SampledFrom(e.visitors).Draw(t, "visitor").away = true }

func (e *evening) Return(t *rapid.T) {
	e.connect(t, rapid.IntRange(0, len(e.visitors)-1).Draw(t, "seat"))
}

// connect catches a visitor up. It may ask twice before the first answer comes.
func (e *evening) connect(t *rapid.T, seat int) {
	v := e.visitors[seat]
	id, shown, missed := v.id, v.shown, len(e.reveals)-len(v.reveals)
	for range rapid.IntRange(1, 2).Draw(t, "requests") {
		v.inbox = nil
		e.table.catchUp(liarsdice.Seat(seat), id, shown, v.receive)
		require.Len(t, v.inbox, missed+1)
		for _, past := range v.inbox[:missed] {
			require.Zero(t, past.view.Hand)
		}
	}
	v.away = false
}

func (e *evening) Check(t *rapid.T) {
	for seat, v := range e.visitors {
		if !v.away {
			require.Equal(t, e.reveals, v.reveals)
			require.Equal(t, sent{e.table.id, e.table.game.View(liarsdice.Seat(seat))}, v.inbox[len(v.inbox)-1])
		}
	}
}

func TestCatchUpTakesAnyNumbersFromAClient(t *testing.T) {
	g, err := play(t, "classic", "resign", "resign")
	require.NoError(t, err)
	host := table{game: g}
	host.rematch(g)
	for from, want := range map[[2]int]int{{math.MinInt, 9}: 5, {0, math.MinInt}: 5, {0, math.MaxInt}: 3, {math.MaxInt, 0}: 1} {
		views := 0
		host.catchUp(0, from[0], from[1], func(int, liarsdice.View) { views++ })
		assert.Equal(t, want, views, from)
	}
}

func TestFiveAbsentPlayersFinishIn48TimeOuts(t *testing.T) {
	for name, text := range recipes(t) {
		g, err := start(t, text, 5)
		require.NoError(t, err)
		host := table{game: g}
		for range 48 {
			require.NoError(t, host.timeOut(0, host.game.Step()))
		}
		assert.True(t, host.game.Over(), name)
	}
}

func TestTheJavaScriptMarksTheDiceThatCounted(t *testing.T) {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Skip("there is no node to run")
	}
	script, want := blocks(t, "frontends.md", "js")[0], ""
	for _, moves := range [][]string{
		{"resign"}, {"2 twos", "resign"}, {"2 twos", "liar"}, {"2 ones", "liar"}, {"2 ones", "3 twos", "liar"},
	} {
		g, err := play(t, "wild=1 wildUntilBid=true", moves...)
		require.NoError(t, err)
		v := g.View(0)
		data, err := json.Marshal(v)
		require.NoError(t, err)
		for die := liarsdice.Face(1); die <= 6; die++ {
			script += fmt.Sprintf("console.log(String(counts(%s.lastRound, %d)));\n", data, die)
			want += fmt.Sprintln(v.LastRound.Counts(die))
		}
	}
	run := exec.Command(node)
	run.Stdin = strings.NewReader(script)
	out, err := run.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, want, string(out))
}

func TestAForfeitBeforeAnyBidHasAZeroBidAndNoBidder(t *testing.T) {
	g, err := play(t, "perudo", "resign")
	require.NoError(t, err)
	data, err := json.Marshal(g.View(0).LastRound)
	require.NoError(t, err)
	assert.Contains(t, string(data), `"bid":{"quantity":0,"face":0},"bidder":-1,"count":0`)
}
