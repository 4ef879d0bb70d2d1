package liarsdice_test

import (
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

// The first law: bids only rise.
//
// rapid runs each function many times, with new values from every Draw. If one
// run fails, it looks for the smallest values that still do, and prints them.
func TestBidsOnlyRise(t *testing.T) {
	t.Run("classic", rapid.MakeCheck(func(t *rapid.T) {
		g := must(ld.New(ld.Config{Players: []string{"red", "blue"}})) // ten dice in play
		var standing ld.Bid
		for range 20 {
			b := ld.Bid{
				Quantity: rapid.IntRange(1, 11).Draw(t, "quantity"),
				Face:     ld.Face(rapid.IntRange(1, 6).Draw(t, "face")),
			}
			higher := b.Quantity > standing.Quantity || b.Quantity == standing.Quantity && b.Face > standing.Face

			next, err := g.Bid(g.Turn(), b)

			switch {
			case b.Quantity > 10:
				require.ErrorIs(t, err, ld.ErrBidTooHigh)
			case !higher:
				require.ErrorIs(t, err, ld.ErrBidTooLow, "%v after %v", b, standing)
			default:
				require.NoError(t, err)
				g, standing = next, b
			}
		}
	}))

	// The plain model in model_test.go says which bids are legal, and how they rank.
	t.Run("all rules", rapid.MakeCheck(func(t *rapid.T) {
		for g, m := range drawStandingBids(t) {
			standing, order := m.standing().Bid, m.rules()
			for _, raise := range everyBid(m.turn, sum(m.dice)) {
				next, err := g.Bid(raise.Seat, raise.Bid)

				require.Equal(t, m.refusal(raise), codeOf(err), "%v after %v", raise, standing)
				if err == nil {
					require.Greater(t, rank(order, raise.Bid), rank(order, standing))
					require.Equal(t, +1, order.Compare(raise.Bid, standing))
					require.Equal(t, raise, found(next.StandingBid()))
				}
			}
		}
	}))
}

// The second law: a challenge costs exactly one player exactly one die. If the
// bid holds that is the challenger, and otherwise the bidder.
func TestAChallengeCostsOneDie(t *testing.T) {
	t.Run("classic", rapid.MakeCheck(func(t *rapid.T) {
		face := rapid.SampledFrom([]ld.Face{1, 2, 3, 4, 5, 6})
		red, blue := rapid.SliceOfN(face, 5, 5).Draw(t, "red"), rapid.SliceOfN(face, 5, 5).Draw(t, "blue")
		b := ld.Bid{Quantity: rapid.IntRange(1, 10).Draw(t, "quantity"), Face: face.Draw(t, "face")}
		count := 0
		for _, die := range slices.Concat(red, blue) {
			if die == b.Face {
				count++
			}
		}

		g := must(ld.New(ld.Config{Players: []string{"red", "blue"}, RNG: ld.Scripted([][]ld.Face{red, blue})}))
		g = must(g.Bid(0, b))    // red bids,
		g = must(g.Challenge(1)) // and blue challenges

		if count >= b.Quantity {
			require.Equal(t, []int{5, 4}, diceOf(g))
		} else {
			require.Equal(t, []int{4, 5}, diceOf(g))
		}
	}))

	// The plain model says what was dealt, and which face is wild.
	t.Run("all rules", rapid.MakeCheck(func(t *rapid.T) {
		for g, m := range drawStandingBids(t) {
			standing, loser := m.standing(), m.turn
			if recount(m.hands, standing.Bid.Face, m.wild()) < standing.Bid.Quantity {
				loser = standing.Seat
			}
			want := slices.Clone(m.dice)
			want[loser]--

			next := must(g.Challenge(m.turn))

			require.Equal(t, want, diceOf(next))
			shown := found(next.LastRound())
			require.Equal(t, m.hands, shown.Hands)
			require.Equal(t, loser, shown.Loser)
			require.Equal(t, want, shown.DiceAfter)
		}
	}))
}

func TestChallengesEndTheGameWithOneWinner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		for left := g.TotalDice() - 1; !g.Over(); left-- {
			require.Positive(t, left, "a game of n dice takes at most n-1 challenges")
			require.Equal(t, ld.NoSeat, g.Winner())
			if lowest, ok := g.MinBid(); ok {
				g = must(g.Bid(g.Turn(), lowest))
			}
			g = must(g.Challenge(g.Turn()))
		}
		for _, p := range g.Players() {
			require.Equal(t, p.Seat == g.Winner(), p.Dice > 0)
		}
	})
}

func TestNoMoveChangesAnEarlierGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := drawStates(t, drawConfig(t))
		g, last := oneOf(t, "state", states...), states[len(states)-1]
		before := snapshot(g) + snapshot(last)
		branches := make([]string, 4)
		var wg sync.WaitGroup
		for i := range branches {
			wg.Add(1)
			go func() {
				defer wg.Done()
				for m := range g.LegalMoves(g.Turn()).All() {
					branches[i] += fmt.Sprint(must(g.Apply(m)).StandingBid())
				}
				branches[i] += snapshot(g)
			}()
		}
		wg.Wait()
		require.Len(t, slices.Compact(branches), 1, "every goroutine sees the same")
		require.Equal(t, before, snapshot(g)+snapshot(last))
	})
}

func TestNoSliceIsShared(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		c.Players = slices.Clone(c.Players)
		g := drawGame(t, c)
		rec := g.Record()
		replayed := must(ld.Replay(rec, nil)) // c.RNG would roll a lost hand again
		before := snapshot(g)
		last, _ := g.LastRound()
		for _, v := range []any{c.Players, c.StartDice, c.Midgame, rec, g.Places(), last, g.Players(), g.Rounds(), g.Moves(), g.View(g.Turn()), g.Hand(0).Faces()} {
			scribble(reflect.ValueOf(v))
		}
		require.Equal(t, before, snapshot(g))
		require.Equal(t, before, snapshot(replayed))
		require.Equal(t, before, snapshot(must(found(replayed.At(0)).Apply(g.Moves()...))))
	})
}

func TestSameConfigAndMovesGiveTheSameGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, seed := drawConfig(t), rapid.Uint64().Draw(t, "sameSeed")
		newRNG := oneOf(t, "newRNG", ld.Seeded, func(seed uint64) ld.RNG { return ld.Keyed([32]byte{byte(seed)}) })
		c.RNG = newRNG(seed)
		g := drawGame(t, c)
		c.RNG = newRNG(seed)
		again := must(must(ld.New(c)).Apply(g.Moves()...))
		require.True(t, g.Equal(again))
		require.Equal(t, g, again)
		require.Equal(t, snapshot(g), snapshot(again))
	})
}

func TestGameAgreesWithTheModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawConfig(t)
		g, m := must(ld.New(c)), newModel(c)
		moves := []ld.Move{}
		t.Repeat(map[string]func(*rapid.T){
			"moves": func(t *rapid.T) {
				for range between(t, "tries", 1, 4) {
					move := drawMove(t, g)
					next, err := g.Apply(move)
					require.Equal(t, m.refusal(move), codeOf(err), "%d: %v", move.Seat, move)
					if err != nil {
						require.Equal(t, g, next)
						require.Equal(t, m.moveError(move), factsOf(err))
						continue
					}
					m.play(move)
					g, moves = next, append(moves, move)
				}
			},
			"": func(t *rapid.T) {
				seat := drawSeat(t, g)
				require.Equal(t, m.view(seat), g.View(seat))
				require.Equal(t, m.over(), g.Over())
				standing, ok := g.StandingBid()
				require.Equal(t, m.standing(), standing)
				require.Equal(t, len(m.bids) > 0, ok)

				want := m.view(m.turn)
				require.Equal(t, want, g.View(g.Turn()))
				lowest, ok := g.MinBid()
				require.Equal(t, len(want.Ranges) > 0, ok)
				if ok {
					require.Equal(t, bid(want.Ranges[0].Min, want.Ranges[0].Face), lowest)
				}
			},
		})
		require.Equal(t, moves, g.Moves())
		require.Equal(t, append([]ld.Round{}, m.rounds...), g.Rounds())
	})
}

// drawOldGame plays the model, which stands for another engine, up to the first bid
// of any round. It returns the model, and its save for the code of Example_takeOver.
func drawOldGame(t *rapid.T) (*model, oldGame) {
	c := drawConfig(t)
	rounds := randomPlay(drawGame(t, c), rand.NewPCG(1, 2)).Record().Rounds
	m := newModel(c)
	for _, r := range rounds[:between(t, "rounds played", 0, len(rounds)-1)] {
		for _, move := range r.Moves {
			m.play(move)
		}
	}
	old := oldGame{Turn: int(m.turn), Palifico: m.palifico}
	for seat, name := range c.Players {
		old.Players = append(old.Players, oldPlayer{Name: name, Hand: m.hands[seat].Faces(), HadPalifico: m.hadPalifico[seat]})
	}
	return m, old
}

func TestAGameTakenOverBeforeABidHasTheSameHandsAndResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, old := drawOldGame(t)
		key, played := [32]byte{rapid.Byte().Draw(t, "key")}, len(m.rounds)
		// The model keeps the hands that it has dealt, and rolls its later rounds from the key.
		m.config.RNG = ld.RNGFunc(func(throw ld.Throw) (ld.Hand, error) {
			throw.Round -= played
			return ld.Keyed(key).Roll(throw)
		})
		kept := old.hands()
		if oneOf(t, "start the round again", false, false, true) {
			kept = nil
			m.deal(m.turn)
		}

		g, err := takeOver(old, m.config.Rules, keptThenKeyed(kept, key))

		require.NoError(t, err)
		end := g
		for range 20 { // unlike randomPlay, these include forfeits and calls out of turn
			end, _ = end.Apply(drawMove(t, end))
		}
		moves := randomPlay(end, rand.NewPCG(3, 4)).Moves()
		start, reloadAt := m.view(m.turn), between(t, "reload at", 0, len(moves)-1)
		for step, move := range moves {
			if step == reloadAt {
				g = must(storedGame{Record: save(g), Key: key[:], KeyHash: hashOf(key), Kept: kept}.load())
			}
			require.Equal(t, countedFrom(start, m.view(move.Seat)), g.View(move.Seat))
			m.play(move)
			g = must(g.Apply(move))
		}
		require.Equal(t, countedFrom(start, m.view(ld.NoSeat)), g.View(ld.NoSeat))
	})
}

func hashOf(key [32]byte) []byte {
	hash := sha256.Sum256(key[:])
	return hash[:]
}

func oldGameOfTwo() oldGame {
	return oldGame{Players: []oldPlayer{{Name: "red", Hand: []ld.Face{2, 5}}, {Name: "blue", Hand: []ld.Face{1, 4}}}}
}

func TestAGameTakenOverFailsVerifyIfAnyHandIsEdited(t *testing.T) {
	old := oldGameOfTwo()
	key := countingKey()
	g := after(must(takeOver(old, ld.Rules{}, keptThenKeyed(old.hands(), key))), "4 sixes", "liar")
	loadWith := func(rec ld.Record, kept [][]ld.Face) error {
		return errorOf(storedGame{Record: must(json.Marshal(rec)), Key: key[:], KeyHash: hashOf(key), Kept: kept}.load())
	}
	require.NoError(t, loadWith(g.Record(), old.hands()))

	for round := range 2 {
		for seat := range 2 {
			rec := g.Record()
			rec.Rounds[round].Hands[seat] = withOneDieChanged(rec.Rounds[round].Hands[seat], 6)
			assert.EqualError(t, loadWith(rec, old.hands()), fmt.Sprintf("round %d: the hand of seat %d is not what this RNG rolls", round+1, seat))
		}
	}
	assert.ErrorContains(t, loadWith(g.Record(), nil), "round 1: the hand of seat 0", "the kept hands are lost")
	assert.ErrorContains(t, loadWith(g.Record(), old.hands()[:1]), "no hand for seat 1", "one of them is lost")
	assert.ErrorContains(t, errorOf(storedGame{Record: save(g), Kept: old.hands()}.load()), "the key is missing")
	assert.ErrorContains(t, errorOf(storedGame{Record: save(g), Key: key[:], Kept: old.hands()}.load()), "the key's hash is missing")

	// The host can edit the kept hands to match, which is why the key proves nothing about them.
	rec := g.Record()
	rec.Rounds[0].Hands[0] = hand(6, 6)
	assert.NoError(t, loadWith(rec, [][]ld.Face{{6, 6}, {1, 4}}))
}

func TestAPlayersCheckOfAGameTakenOverProvesTheDiceFromRound2(t *testing.T) {
	old := oldGameOfTwo()
	published, kept := countingKey(), old.hands()
	playedWith := func(key [32]byte) ld.Record {
		g := randomPlay(must(takeOver(old, ld.Rules{}, keptThenKeyed(kept, key))), rand.NewPCG(1, 2))
		return g.Record()
	}
	honest, cheated := playedWith(published), playedWith([32]byte{1})

	assert.NoError(t, honest.Verify(keptThenKeyed(kept, published)))
	assert.ErrorContains(t, cheated.Verify(keptThenKeyed(kept, published)), "round 2: the hand of seat")
	assert.ErrorContains(t, honest.Verify(ld.Keyed(published)), "round 1: the hand of seat", "the key alone is not enough")
}

func TestAGameTakenOverNeverPlaysOnWithAWrongKey(t *testing.T) {
	old, right := oldGameOfTwo(), countingKey()
	for name, kept := range map[string][][]ld.Face{"kept hands": old.hands(), "new dice": nil} {
		t.Run(name, func(t *testing.T) {
			g := must(takeOver(old, ld.Rules{}, keptThenKeyed(kept, right)))
			row := storedGame{Record: save(g), KeyHash: hashOf(right), Kept: kept}
			// A host loads the row, makes the move in the game that it gets, and saves.
			host := func(key [32]byte, text string) error {
				row.Key = key[:]
				loaded, err := row.load()
				if err == nil {
					row.Record = save(after(loaded, text))
				}
				return err
			}

			for _, text := range []string{"4 sixes", "liar", "3 sixes", "liar"} {
				require.EqualError(t, host([32]byte{1}, text), "the key does not match its stored hash", text)
				require.NoError(t, host(right, text), text)
				g = after(g, text)
			}
			assert.JSONEq(t, string(save(g)), string(row.Record))
		})
	}
}

func TestAGameThatWasNotTakenOverLoadsInTheSameWay(t *testing.T) {
	key := countingKey()
	g := randomPlay(must(ld.New(ld.Config{Players: names[:3], RNG: ld.Keyed(key)})), rand.NewPCG(1, 2))
	for _, none := range [][][]ld.Face{nil, {}} {
		assert.True(t, g.Equal(must(storedGame{Record: save(g), Key: key[:], Kept: none}.load())))
		assert.ErrorContains(t, errorOf(storedGame{Record: save(g), Key: make([]byte, 32), Kept: none}.load()), "round 1: the hand of seat", "a wrong key")
	}
}

func TestApplyIsAllOrNothing(t *testing.T) {
	g := twoHands()
	first, low := must(ld.ParseMove(0, "3 fours")), must(ld.ParseMove(1, "2 fours"))
	same, err := g.Apply(first, low, first)
	assert.Equal(t, g, same)
	assert.ErrorIs(t, err, ld.ErrBidTooLow)
	assert.ErrorContains(t, err, "move 2 of 3: 2 fours")
	assert.Equal(t, ld.MoveError{Code: ld.ErrBidTooLow, Move: low, Turn: 1, Standing: first.Bid, Nearest: bid(4, 4)}, factsOf(err))
	assert.Equal(t, g, must(g.Apply()))
}

// This is why a host takes one move at a time from a player.
func TestARefusedListOfMovesCanTellWhatACallReveals(t *testing.T) {
	liar := ld.Move{Seat: 1, Action: ld.ActionChallenge}
	assert.ErrorIs(t, errorOf(after(twoHands(), "3 fours").Apply(liar, liar)), ld.ErrNoBid)
	assert.ErrorIs(t, errorOf(after(twoHands(), "4 fours").Apply(liar, liar)), ld.ErrNotYourTurn)
}

func TestNewNamesTheBadField(t *testing.T) {
	two := names[:2]
	for field, configs := range map[string][]ld.Config{
		"Players": {
			{}, {Players: names[:1]}, {Players: names[:6]}, {Players: names[:3], Rules: ld.Rules{MaxPlayers: 2}},
			{Players: []string{"a", ""}}, {Players: []string{"a", "b", "a"}}, {Players: []string{"a", "\xff"}},
			{Players: []string{"a", strings.Repeat("x", 257)}},
		},
		"First": {{Players: two, First: -1}, {Players: two, First: 2}, {Players: two, First: 256}},
		"StartDice": {
			{Players: two, StartDice: []int{}}, {Players: two, StartDice: []int{1, 1, 1}},
			{Players: two, StartDice: []int{1, 0}}, {Players: two, StartDice: []int{6, 1}},
		},
	} {
		for _, c := range configs {
			g, err := ld.New(c)
			assert.ErrorIs(t, err, ld.ErrInvalidConfig, c)
			assert.ErrorContains(t, err, field)
			assert.Zero(t, g)
		}
	}
}

func TestNewNamesWhatIsWrongWithAMidgame(t *testing.T) {
	type seats = []ld.Seat
	for want, edit := range map[string]func(*ld.Config){
		"Midgame.Out has seat 4: seats go from 0 to 3": func(c *ld.Config) { c.Midgame.Out = seats{4} },
		"Midgame.Out has seat -1:":                     func(c *ld.Config) { c.Midgame.Out = seats{-1} },
		"Midgame.Out has seat 3 twice":                 func(c *ld.Config) { c.Midgame.Out = seats{3, 3} },
		"Midgame.Out has 3 of the 4 seats":             func(c *ld.Config) { c.StartDice, c.Midgame.Out = nil, seats{1, 2, 3} },
		"Midgame.HadPalifico has seat 16:":             func(c *ld.Config) { c.Midgame.HadPalifico = seats{16} },
		"Midgame.HadPalifico has seat 1 twice":         func(c *ld.Config) { c.Midgame.HadPalifico = seats{1, 2, 1} },
		"First is 3: it must be a seat from 0 to 3 ":   func(c *ld.Config) { c.First = 3 },
		"StartDice[3] is 1":                            func(c *ld.Config) { c.StartDice[3] = 1 },
		"StartDice[2] is 0":                            func(c *ld.Config) { c.StartDice[2] = 0 },
		"Midgame.Palifico is true, but":                func(c *ld.Config) { c.Rules.Palifico = ld.NoPalifico },
		"Midgame.HadPalifico has seats, but":           func(c *ld.Config) { c.Rules.Palifico, c.Midgame.Palifico = ld.NoPalifico, false },
		"with one die, but seat 1 has 2":               func(c *ld.Config) { c.First = 1 },
		"Midgame.Palifico needs more than two ":        func(c *ld.Config) { c.StartDice[2], c.Midgame.Out = 0, seats{2, 3} },
	} {
		c := ld.Config{
			Players: names[:4], Rules: ld.Perudo(), StartDice: []int{1, 2, 3, 0},
			Midgame: ld.Midgame{Out: seats{3}, HadPalifico: seats{3}, Palifico: true},
		}
		require.NoError(t, errorOf(ld.New(c)))
		edit(&c)
		g, err := ld.New(c)
		assert.Equal(t, ld.ErrInvalidConfig, codeOf(err), want)
		assert.ErrorContains(t, err, want)
		assert.Zero(t, g)
	}
}

func TestTheZeroGameIsSafe(t *testing.T) {
	var g ld.Game
	for _, action := range append(actions, "") {
		for _, seat := range []ld.Seat{ld.NoSeat, 0} {
			m := ld.Move{Seat: seat, Action: action}
			same, err := g.Apply(m)
			assert.Equal(t, ld.MoveError{Code: ld.ErrNotStarted, Move: m, Turn: ld.NoSeat}, factsOf(err))
			assert.Zero(t, same)
		}
	}
	assert.True(t, g.Over())
	assert.Equal(t, ld.View{
		Seat: ld.NoSeat, Players: []ld.Player{}, Rules: ld.Classic(), Turn: ld.NoSeat,
		Bids: []ld.Move{}, Ranges: []ld.BidRange{}, Winner: ld.NoSeat, Places: []int{}, HadPalifico: []ld.Seat{},
	}, g.View(0))
	assert.Equal(t, ld.NoSeat, g.SeatOf(""))
	standing, ok := g.StandingBid()
	assert.False(t, ok)
	assert.Equal(t, ld.Move{Seat: ld.NoSeat}, standing)
	lowest, ok := g.MinBid()
	assert.False(t, ok)
	assert.Zero(t, lowest)
	assert.Equal(t, "[]", g.LegalMoves(0).String())
	assert.Empty(t, g.Rounds())
	assert.Empty(t, g.Moves())
	assert.True(t, found(g.At(0)).Equal(g))
	assert.False(t, g.Equal(twoHands()))
	assert.Equal(t, "no game", g.String())
	assert.ErrorIs(t, errorOf(ld.Replay(g.Record(), nil)), ld.ErrInvalidRecord)
}

func TestSeatOfMatchesANameExactly(t *testing.T) {
	players := []string{"Red", "red", "red ", " red"}
	g := must(ld.New(ld.Config{Players: players}))
	for seat, name := range players {
		assert.Equal(t, ld.Seat(seat), g.SeatOf(name), "%q", name)
	}
	for _, name := range []string{"RED", "Red ", " Red", "red\n", "re", "reds", ""} {
		assert.Equal(t, ld.NoSeat, g.SeatOf(name), "%q", name)
	}
}

func TestGameString(t *testing.T) {
	g := after(twoHands(), "3 fours")
	assert.Equal(t, `round 1: "red" has 5, "blue" has 5; "red" bid 3 fours; "blue" to move`, fmt.Sprintf("%#v", g))
	assert.Equal(t, `round 2: "red" has 5, "blue" has 4; "blue" to move`, fmt.Sprintf("%d", after(g, "liar")))
	assert.Equal(t, `round 1: "red" has 5, "blue" has 0; "red" won`, after(g, "resign").String())
}

func TestAGameRefusesEncoders(t *testing.T) {
	g := twoHands()
	row := struct {
		ID   int
		Game ld.Game
	}{1, g}
	for _, err := range []error{errorOf(json.Marshal(row)), json.Unmarshal([]byte("{}"), &g), errorOf(g.MarshalYAML())} {
		assert.ErrorIs(t, err, ld.ErrInvalidRecord)
		assert.Regexp(t, "View.*Record", err)
	}
	assert.Equal(t, twoHands(), g)
	var logged strings.Builder
	slog.New(slog.NewJSONHandler(&logged, nil)).Info("", "game", g)
	assert.Contains(t, logged.String(), "a Game has no JSON")
	assert.ErrorContains(t, gob.NewEncoder(io.Discard).Encode(row), "Game has no exported fields")
}
