package liarsdice_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	ld "github.com/liarsdice/liarsdice"
)

// The first law: every accepted bid is above the one before, and every bid that
// is not above it is refused.
func TestBidsOnlyRise(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := drawStates(t, drawConfig(t))
		for _, g := range states[max(0, len(states)-8):] {
			standing, ok := g.StandingBid()
			if !ok {
				continue
			}
			order := g.Rules()
			if g.View(ld.NoSeat).Palifico {
				order = ld.Rules{}
			}
			for _, m := range everyMove(g.Turn(), g.TotalDice()) {
				if next, err := g.Bid(m.Seat, m.Bid); err == nil {
					require.Greater(t, rank(order, m.Bid), rank(order, standing.Bid), "%v after %v", m, standing)
					require.Equal(t, +1, order.Compare(m.Bid, standing.Bid), "%v after %v", m, standing)
					require.Equal(t, m, found(next.StandingBid()))
				}
			}
		}
	})
}

func TestCompareIsATotalOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := drawRules(t)
		bids := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) ld.Bid {
			return bid(oneOf(t, "quantity", between(t, "usual", 1, 120), anyInt.Draw(t, "odd")), ld.Face(between(t, "face", 1, 6)))
		}), 10, 20).Draw(t, "bids")
		// If the sorted list agrees with Compare on every pair, the order is total.
		slices.SortFunc(bids, rules.Compare)
		bids = slices.Compact(bids)
		for i, a := range bids {
			for j, b := range bids {
				require.Equal(t, cmp.Compare(i, j), rules.Compare(a, b), "%v, %v", a, b)
				if min(a.Quantity, b.Quantity) >= 1 && max(a.Quantity, b.Quantity) <= 120 {
					require.Equal(t, cmp.Compare(rank(rules, a), rank(rules, b)), rules.Compare(a, b), "%v, %v", a, b)
				}
			}
		}
	})
}

// The second law: exactly one player loses exactly one die, and a recount says who.
func TestAChallengeCostsOneDie(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, g := range drawStates(t, drawConfig(t)) {
			standing, ok := g.StandingBid()
			if !ok {
				continue
			}
			next := must(g.Challenge(g.Turn()))
			shown := found(next.LastRound())
			for seat, h := range shown.Hands {
				require.Equal(t, g.Hand(ld.Seat(seat)), h)
			}
			loser := standing.Seat
			if recount(shown.Hands, standing.Bid.Face, g.View(ld.NoSeat).Wild) >= standing.Bid.Quantity {
				loser = g.Turn()
			}
			want := diceOf(g)
			want[loser]--
			require.Equal(t, want, diceOf(next))
			require.Equal(t, want, shown.DiceAfter)
			require.Equal(t, loser, shown.Loser)
			require.Equal(t, g.TotalDice()-1, next.TotalDice())
		}
	})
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

// snapshot returns all that can be seen of g, as text that shares no memory with it.
func snapshot(g ld.Game) string {
	return fmt.Sprint(g, g.Moves(), g.Players(), g.Rounds(),
		string(must(json.Marshal(g.Record()))), string(must(json.Marshal(g.View(g.Turn())))))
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
	default:
	}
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
		for _, v := range []any{c.Players, c.StartDice, rec, last, g.Players(), g.Rounds(), g.Moves(), g.View(g.Turn()), g.Hand(0).Faces()} {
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

func TestLegalMovesAreExactlyTheAcceptedOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGame(t, drawConfig(t))
		for _, seat := range []ld.Seat{g.Turn(), drawSeat(t, g)} {
			var accepted []ld.Move
			for _, m := range everyMove(seat, g.TotalDice()) {
				if _, err := g.Apply(m); err == nil {
					accepted = append(accepted, m)
				}
			}
			legal := g.LegalMoves(seat)
			require.Equal(t, accepted, slices.Collect(legal.All()))
			require.Panics(t, func() { legal.At(-1) })
			require.Panics(t, func() { legal.At(len(accepted)) })
		}
	})
}

func TestAtGoesBackToEveryState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := drawStates(t, drawConfig(t))
		g := states[len(states)-1]
		for step, want := range states {
			require.Equal(t, want, found(g.At(step)))
			require.Equal(t, step == g.Step(), want.Equal(g))
			require.True(t, g.Equal(must(want.Apply(g.Moves()[step:]...))))
		}
		for _, step := range []int{-1, len(states)} {
			same, ok := g.At(step)
			require.False(t, ok)
			require.Equal(t, g, same)
		}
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

// The properties prove nothing about states that they never see.
func TestGeneratorsReachTheRareStates(t *testing.T) {
	games := rapid.Custom(func(t *rapid.T) ld.Game { return drawGame(t, drawConfig(t)) })
	seen := map[string]int{}
	note := func(what string, happened bool) {
		seen[what] += map[bool]int{true: 1}[happened]
	}
	for seed := range 1000 {
		g := games.Example(seed)
		note("win", g.Over())
		note("twelve players", len(g.Players()) == 12)
		for _, r := range g.Rounds() {
			note("palifico", r.Palifico)
			note("forfeit", r.End.Action == ld.ActionForfeit)
			note("over six bids", len(r.Bids) > 6)
			note("elimination", r.End.Action == ld.ActionChallenge && r.DiceAfter[r.Loser] == 0)
			for _, rule := range []ld.SpotOnRule{ld.OthersLose, ld.Calza} {
				called := r.End.Action == ld.ActionSpotOn && g.Rules().SpotOn == rule
				note("right "+string(rule), called && r.Loser == ld.NoSeat)
				note("wrong "+string(rule), called && r.Loser != ld.NoSeat)
			}
		}
	}
	t.Log(seen)
	assert.Len(t, seen, 10)
	for what, n := range seen {
		assert.GreaterOrEqual(t, n, 10, what)
	}
}
