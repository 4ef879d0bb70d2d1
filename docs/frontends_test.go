package docs_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// The two methods in this file are the recipes in frontends.md.

type table struct {
	id   int
	game liarsdice.Game
}

func (t *table) timeOut(id, step int) (err error) {
	if id != t.id || step != t.game.Step() {
		return nil // the game has moved on
	}
	if bid, ok := t.game.MinBid(); ok {
		t.game, err = t.game.Bid(t.game.Turn(), bid)
	} else {
		t.game, err = t.game.Challenge(t.game.Turn())
	}
	return err
}

type client struct {
	id, shown int
	reveal    func(liarsdice.Round)
}

func (c *client) update(id int, view liarsdice.View) {
	if id != c.id {
		c.id, c.shown = id, 0
	}
	if r := view.LastRound; r != nil && r.Number > c.shown {
		c.reveal(*r) // r.Counts(face) says which dice to mark
		c.shown = r.Number
	}
}

func TestThePageShowsTheCodeThatIsTestedHere(t *testing.T) {
	source, err := os.ReadFile("frontends_test.go")
	require.NoError(t, err)
	for _, code := range blocks(t, "frontends.md", "go") {
		assert.Contains(t, string(source), code)
	}
}

func TestATimerMovesOnlyInItsOwnGameAndStep(t *testing.T) {
	for standing, want := range map[string]string{"1 two": "1 three", "15 sixes": "challenge"} {
		g, err := play(t, "classic", standing)
		require.NoError(t, err)
		rematch := table{id: 2, game: g}
		require.NoError(t, rematch.timeOut(1, 1))
		require.NoError(t, rematch.timeOut(2, 0))
		assert.Equal(t, 1, rematch.game.Step())

		require.NoError(t, rematch.timeOut(2, 1))
		assert.Equal(t, want, rematch.game.Moves()[1].String())
	}
}

func TestAClientShowsEachRevealOnceEvenAfterARematch(t *testing.T) {
	var shown []int
	c := client{reveal: func(r liarsdice.Round) { shown = append(shown, r.Number) }}
	moves := []string{"resign", "1 two", "resign"}
	for id := range 2 {
		for n := 1; n <= len(moves); n++ {
			g, err := play(t, "classic", moves[:n]...)
			require.NoError(t, err)
			c.update(id, g.View(liarsdice.NoSeat))
		}
	}
	assert.Equal(t, []int{1, 2, 1, 2}, shown)
}
