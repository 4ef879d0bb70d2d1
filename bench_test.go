package liarsdice_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	ld "github.com/liarsdice/liarsdice"
)

// usualRounds is about the length of a classic game of five.
const usualRounds = 24

// longGame returns a game of five after the given number of rounds of five moves,
// and one more bid. Each round ends in a right calza, so that no die is lost.
func longGame(rounds int) ld.Game {
	g := must(ld.New(tableOfFive(ld.Rules{SpotOn: ld.Calza}, 1)))
	for range rounds {
		var most ld.Bid // at least 5 of the 25 dice
		for face := ld.Face(1); face <= 6; face++ {
			count := 0
			for seat := range ld.Seat(5) {
				count += g.Hand(seat).Count(face)
			}
			if count > most.Quantity {
				most = bid(count, face)
			}
		}
		g = after(g, "1 one", "2 ones", "3 ones", most.String(), "calza")
	}
	return after(g, "1 one")
}

func TestQueriesDoNotAllocate(t *testing.T) {
	for _, g := range []ld.Game{longGame(2), after(must(ld.New(tableOfFive(ld.Perudo(), 1))), "2 twos")} {
		v := g.View(g.Turn())
		assert.Zero(t, testing.AllocsPerRun(100, func() {
			_, _, _ = g.Turn(), g.Over(), g.Hand(0)
			_, _ = g.StandingBid()
			_, _ = g.MinBid()
			legal := g.LegalMoves(g.Turn())
			_, _ = legal.At(0), legal.At(legal.Len()-1)
			for m := range legal.All() {
				_, _ = v.Chance(m.Bid)
				_, _ = g.Chance(m.Seat, m.Bid)
				_, _ = legal.BidsOn(m.Bid.Face)
			}
			_, _ = v.StandingBid()
			_ = v.LegalMoves()
		}))
	}
}

func TestABidRarelyAllocates(t *testing.T) {
	start := must(ld.New(tableOfFive(ld.Rules{}, 1)))
	const bids = 25 * 6
	allocs := testing.AllocsPerRun(10, func() {
		g := start
		for range bids {
			g = must(g.Bid(g.Turn(), found(g.MinBid())))
		}
	})
	assert.Less(t, allocs/bids, 0.2)
}

func TestAChallengeAllocatesAtMostOnce(t *testing.T) {
	for _, rng := range []ld.RNG{ld.Seeded(1), ld.Keyed(countingKey())} {
		g := after(must(ld.New(ld.Config{Players: names[:5], RNG: rng})), "3 fours")
		assert.LessOrEqual(t, testing.AllocsPerRun(100, func() { must(g.Challenge(1)) }), 1.0)
	}
	last := after(dealt(ld.Rules{}, "1 2"), "1 one")
	assert.Zero(t, testing.AllocsPerRun(100, func() { must(last.Challenge(1)) }))
}

func TestAViewAllocatesAtMostNineTimes(t *testing.T) {
	allocs := func(g ld.Game) float64 { return testing.AllocsPerRun(100, func() { g.View(g.Turn()) }) }
	assert.LessOrEqual(t, allocs(longGame(0)), 4.0, "in round 1")
	assert.LessOrEqual(t, allocs(longGame(2)), 8.0, "with a last round")
	c := tableOfFive(ld.Perudo(), 1)
	c.Midgame.HadPalifico = []ld.Seat{0, 1, 2, 3, 4}
	assert.LessOrEqual(t, allocs(after(must(ld.New(c)), "1 two", "liar", "1 two")), 9.0, "and with HadPalifico")
}

// keptBytes returns the heap that a game with this number of rounds keeps alive.
func keptBytes(rounds int) float64 {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the standard library's pools
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	g := longGame(rounds)
	with := heap()
	runtime.KeepAlive(g)
	return with - heap()
}

func TestALongGameCostsNoMorePerRound(t *testing.T) {
	const rounds = 100 * usualRounds
	assert.InDelta(t, 128, keptBytes(rounds)/rounds, 64)
	allocs := func(g ld.Game) float64 {
		return testing.AllocsPerRun(10, func() { must(must(g.Challenge(g.Turn())).View(0).Sample(ld.Seeded(2))) })
	}
	assert.Equal(t, allocs(longGame(usualRounds)), allocs(longGame(rounds)))
}

// perMove runs work, which returns how many moves it made, as a benchmark.
func perMove(b *testing.B, name string, work func(i int) int) {
	b.Run(name, func(b *testing.B) {
		moves := 0
		for i := range b.N {
			moves += work(i)
		}
		b.ReportMetric(float64(b.Elapsed())/float64(moves), "ns/move")
	})
}

func BenchmarkBranch(b *testing.B) {
	g, m := after(must(ld.New(tableOfFive(ld.Rules{}, 1))), "1 two"), newModel(tableOfFive(ld.Rules{}, 1))
	m.play(g.Moves()[0])
	b.Run("game", func(b *testing.B) {
		for i := range b.N {
			must(g.Bid(1, bid(2+i&7, 4)))
		}
	})
	b.Run("model", func(b *testing.B) {
		for i := range b.N {
			if move := (ld.Move{Seat: 1, Action: ld.ActionBid, Bid: bid(2+i&7, 4)}); m.refusal(move) == "" {
				m.clone().play(move)
			}
		}
	})
}

func BenchmarkRandomPlay(b *testing.B) {
	source := rand.NewPCG(1, 2)
	play := func(c ld.Config) int { return randomPlay(must(ld.New(c)), source).Step() }
	perMove(b, "classic", func(i int) int { return play(tableOfFive(ld.Rules{}, uint64(i))) })
	perMove(b, "perudo", func(i int) int { return play(tableOfFive(ld.Perudo(), uint64(i))) })
	perMove(b, "12x10", func(i int) int { return play(largestTable(uint64(i))) })
	perMove(b, "model", func(i int) int {
		m := newModel(tableOfFive(ld.Rules{}, uint64(i)))
		for !m.over() {
			legal := m.legal(m.turn)
			m.play(legal[below(len(legal), source)])
		}
		return m.step
	})
}

func BenchmarkTree(b *testing.B) {
	c := ld.Config{Players: names[:2], Rules: ld.Rules{DicePerPlayer: 1}, RNG: ld.Seeded(1)}
	moves := func(states, _ int) int { return states - 1 }
	perMove(b, "game", func(int) int { return moves(walk(must(ld.New(c)))) })
	perMove(b, "model", func(int) int { return moves(newModel(c).walk()) })
}

// atEveryLength times work on a game of the usual length, on ones 10 and 100
// times as long, and at the largest table after as many rounds as usual.
func atEveryLength(b *testing.B, prepare func(ld.Game) (work func())) {
	run := func(name string, g ld.Game) {
		work := prepare(g)
		b.Run(name, func(b *testing.B) {
			for range b.N {
				work()
			}
		})
	}
	for _, times := range []int{1, 10, 100} {
		run(fmt.Sprint(times, "x"), longGame(times*usualRounds))
	}
	g := must(ld.New(largestTable(1)))
	for range usualRounds {
		g = after(g, "1 one", "2 ones", "3 ones", "20 fours", "liar")
	}
	run("12x10", after(g, "1 one"))
}

func BenchmarkBid(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() { return func() { must(g.Bid(g.Turn(), bid(3, 4))) } })
}

func BenchmarkChallenge(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() { return func() { must(g.Challenge(g.Turn())) } })
}

func BenchmarkView(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() { return func() { g.View(g.Turn()) } })
	m := newModel(tableOfFive(ld.Rules{SpotOn: ld.Calza}, 1), longGame(usualRounds).Moves()...)
	b.Run("model", func(b *testing.B) {
		for range b.N {
			m.view(m.turn)
		}
	})
}

// BenchmarkAll collects the 149 legal moves into a slice, as a search does.
func BenchmarkAll(b *testing.B) {
	g := after(must(ld.New(tableOfFive(ld.Rules{}, 1))), "1 two")
	var moves []ld.Move
	for range b.N {
		moves = moves[:0]
		for m := range g.LegalMoves(g.Turn()).All() {
			moves = append(moves, m)
		}
	}
}

func BenchmarkChance(b *testing.B) {
	run := func(name string, c ld.Config, claim ld.Bid) {
		v := must(ld.New(c)).View(0)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				v.Chance(claim)
			}
		})
	}
	run("classic", tableOfFive(ld.Rules{}, 1), bid(5, 3))
	run("12x10", largestTable(1), bid(20, 3))
}

// The largest view comes when every possible bid is made in two rounds running.
func BenchmarkLargestView(b *testing.B) {
	g := bidAll(after(bidAll(must(ld.New(largestTable(1)))), "liar"))
	for b.Loop() {
		g.View(g.Turn())
	}
	b.ReportMetric(float64(len(must(json.Marshal(g.View(g.Turn()))))), "B/JSON")
}

func BenchmarkSample(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() {
		v, rng := g.View(g.Turn()), ld.Seeded(2)
		return func() { must(v.Sample(rng)) }
	})
}

func BenchmarkRecord(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() { return func() { g.Record() } })
}

func BenchmarkReadRecord(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() {
		data := save(g)
		return func() { must(ld.ReadRecord(bytes.NewReader(data))) }
	})
}

func BenchmarkReplay(b *testing.B) {
	atEveryLength(b, func(g ld.Game) func() {
		rec := g.Record()
		return func() { must(ld.Replay(rec, ld.Seeded(1))) }
	})
}

func BenchmarkKeptGame(b *testing.B) {
	for _, times := range []int{1, 10, 100} {
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			kept := 0.0
			for range b.N {
				kept += keptBytes(times * usualRounds)
			}
			b.ReportMetric(kept/float64(b.N), "B/game")
		})
	}
}
