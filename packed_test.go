package liarsdice

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// These tests compare each bit trick with a plain loop over a slice.

func drawPerFace(t *rapid.T, most int) (p perFace, plain []int) {
	plain = rapid.SliceOfN(rapid.IntRange(0, most), maxSides, maxSides).Draw(t, "numbers")
	for i, n := range plain {
		p = p.with(Face(i+1), n)
	}
	return p, plain
}

func TestPerFace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, least := drawPerFace(t, 255)
		last, most := drawPerFace(t, maxDice)
		face := Face(rapid.IntRange(1, maxSides).Draw(t, "face"))
		for i := range maxSides {
			f := Face(i + 1)
			require.Equal(t, least[i], p.of(f))
			require.Equal(t, least[0], everyFace(least[0]).of(f))
			first, size := p.runsTo(last)
			require.Equal(t, max(0, most[i]-least[i]+1), size.of(f))
			require.Equal(t, least[i]*min(size.of(f), 1), first.of(f))

			wantAround, wantWith, wantUpTo := least[0], least[i], least[i]
			switch {
			case f == face:
				wantAround, wantWith = least[1], most[0]
			case f > face:
				wantAround, wantUpTo = least[2], 0
			}
			require.Equal(t, wantAround, around(face, least[0], least[1], least[2]).of(f))
			require.Equal(t, wantWith, p.with(face, most[0]).of(f))
			require.Equal(t, wantUpTo, p.forSides(int(face)).of(f))
		}
	})
}

func TestPerFaceLinesUpItsItems(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, sizes := drawPerFace(t, maxDice)
		item := 0
		for i, size := range sizes {
			for place := range size {
				face, offset := p.locate(item)
				require.True(t, face == Face(i+1) && offset == place, item)
				item++
			}
		}
		require.Equal(t, item, p.sum())
	})
}

func TestPerSeatAndSeatSet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dice := rapid.SliceOfN(rapid.SampledFrom([]int{0, 0, 0, 1, 2, 4, 8, 10}), maxSeats, maxSeats).Draw(t, "dice")
		dice[rapid.IntRange(0, maxSeats-1).Draw(t, "playing")]++
		var p perSeat
		var playing seatSet
		var players []Seat
		total := 0
		for seat, n := range dice {
			if p = p.plus(Seat(seat), n+1).plus(Seat(seat), -1); n > 0 {
				playing, players, total = playing.with(Seat(seat)), append(players, Seat(seat)), total+n
			}
		}
		require.Equal(t, len(players), p.players())
		require.Equal(t, players, playing.seats())
		require.Equal(t, total, p.sum())

		search := func(seat, step Seat) Seat {
			for dice[(seat+2*maxSeats)%maxSeats] == 0 {
				seat += step
			}
			return (seat + 2*maxSeats) % maxSeats
		}
		for seat := range Seat(maxSeats) {
			require.Equal(t, dice[seat], p.of(seat))
			require.Equal(t, search(seat+1, +1), p.firstWithDice(seat+1))
			require.EqualValues(t, search(seat+1, +1), p.followers(maxSeats).of(seat))
			require.Equal(t, min(dice[seat], 1), p.playing().of(seat))
			require.Equal(t, search(seat-1, -1), p.previousWithDice(seat))
		}
	})
}

func TestBidList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list bidList
		var plain []Bid
		for range rapid.IntRange(1, 30).Draw(t, "length") {
			b := Bid{rapid.IntRange(1, maxDice).Draw(t, "quantity"), Face(rapid.IntRange(1, maxSides).Draw(t, "face"))}
			list, plain = list.push(b.Quantity, b.Face), append(plain, b)
		}
		for n := len(plain); n > 0; n-- {
			quantity, face := list.last()
			require.Equal(t, plain[n-1], Bid{quantity, face})
			require.Equal(t, n, list.len())
			require.False(t, list.empty())
			require.Equal(t, slices.ContainsFunc(plain[:n], func(b Bid) bool { return b.Face == 4 }), list.hasBidOn(4))
			list = list.pop()
		}
		require.Zero(t, list)
		require.True(t, list.empty())
	})
}
