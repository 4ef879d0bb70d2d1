package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

// TestMain runs the program instead of the tests if RUN_MAIN is set, so that a test
// can start this binary as the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func TestWatchingIsRepeatable(t *testing.T) {
	out := output(t, "", "-watch", "-seed", "0")
	assert.Equal(t, out, output(t, "", "-watch", "-seed", "0"))
	assert.NotEqual(t, out, output(t, "", "-watch", "-seed", "1"))
	assert.NotEqual(t, output(t, "", "-watch"), output(t, "", "-watch"))
	assert.Contains(t, out, "Dice: Red 5, Blue 5, Green 5.")
	assert.Regexp(t, `finishing order:\n  1. \w+\n  2. \w+\n  3. \w+\n$`, out)
	assert.Equal(t, strings.Count(out, "Round "), strings.Count(out, " lost a "))
	assert.NotContains(t, out, "Your dice")
}

func TestWithoutASeedNeitherTheDiceNorTheBotsCanBeForeseen(t *testing.T) {
	first, err := parseFlags(nil, io.Discard)
	require.NoError(t, err)
	second, err := parseFlags(nil, io.Discard)
	require.NoError(t, err)
	assert.Nil(t, first.config.RNG, "the library then makes a new key")
	assert.NotEqual(t, first.botSeed, second.botSeed)
}

func TestABotsMoveDoesNotDependOnThePersonsDice(t *testing.T) {
	for seed := range uint64(20) {
		untilThePrompt := func(yours liarsdice.Face) string {
			dice := liarsdice.Scripted([][]liarsdice.Face{slices.Repeat([]liarsdice.Face{yours}, 5), {2, 3, 3, 4, 5}})
			o := options{config: liarsdice.Config{Players: []string{"You", "Bot"}, First: 1, RNG: dice}, botSeed: seed}
			out := shown(func(term terminal) { require.NoError(t, play(o, term)) })
			before, _, _ := strings.Cut(out, "Your dice")
			require.Contains(t, before, "Bot: ")
			return before
		}
		assert.Equal(t, untilThePrompt(1), untilThePrompt(6))
	}
}

func TestASeedKeepsItsGame(t *testing.T) {
	assert.Contains(t, output(t, "", "-watch", "-seed", "1"), "Red: 2 fours\n  Blue: 3 fives\n  Green: 4 fives\n  Red: challenge\n")
}

func TestLeaving(t *testing.T) {
	assert.Regexp(t, `\n> \nGoodbye.\n$`, output(t, ""))
	assert.Regexp(t, `(?s)You went out.*finishing order:\n.*  3. You\n$`, output(t, "resign"))
}

func TestCommandsAsPeopleTypeThem(t *testing.T) {
	for _, line := range []string{"q", "Q", "quit", "quit.", " Quit!\r", "exit", "/quit", "\ufeffquit"} {
		assert.Regexp(t, `"help".\n> Goodbye.\n$`, output(t, line+"\n1 6\n"), line)
	}
	for _, line := range []string{"h", "help", "Help!", "help?", "?", "\ufeffhelp"} {
		assert.Contains(t, output(t, line+"\n"), help, line)
	}
	for _, line := range []string{"quit?", "3 q", "don't quit"} {
		assert.Contains(t, output(t, line+"\n"), "> Sorry, ", line)
	}
}

// A smallDisk takes bytes until it has no room left, and then fails.
type smallDisk struct{ room int }

func (d *smallDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errors.New("no space left")
	}
	return len(p), nil
}

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	const input = "help\n1 6\nquit\n"
	for _, args := range [][]string{{"-watch", "-seed", "1"}, {"-seed", "1"}, {"-h"}} {
		size := len(output(t, input, args...))
		for _, room := range []int{0, size / 2, size - 1} {
			var errOut strings.Builder
			assert.Equal(t, 1, run(args, strings.NewReader(input), &smallDisk{room}, &errOut), args)
			assert.Equal(t, "play: cannot write the output: no space left\n", errOut.String())
		}
	}
}

func TestNoMoveIsMadeOnceTheOutputHasFailed(t *testing.T) {
	firstLine := len("\nRound 1. Dice: You 5, Blue 5, Green 5.\n")
	for room, flag := range map[int]string{0: "-watch", firstLine: "-watch=false"} {
		path := filepath.Join(t.TempDir(), "game")
		assert.Equal(t, 1, run([]string{flag, "-save", path}, strings.NewReader("1 6\n"), &smallDisk{room}, io.Discard))
		g, err := load(path, nil)
		require.NoError(t, err)
		assert.Zero(t, g.Step(), flag)
	}
}

func TestFlags(t *testing.T) {
	for _, args := range [][]string{
		{"-players", "1"}, {"-players", "6"}, {"-players", "x"}, {"-seed", "-1"}, {"-rules", "poker"}, {"-rules", "wilds=1"}, {"-no\nsuch"},
	} {
		failure(t, 2, args...)
	}
	assert.Contains(t, failure(t, 2, "watch"), `"watch" is not a flag`)
	assert.Regexp(t, `(?s)\(default random\)\n.*-watch`, output(t, "", "-h"))
	assert.Contains(t, output(t, "", "-h"), "only one program may save to a file at a time")
	assert.Contains(t, failure(t, 2, "-rules", "sides=9"), `-rules: "sides=9" has a bad value`)
	assert.Contains(t, output(t, "", "-rules", "maxPlayers=2"), "Dice: You 5, Blue 5.")
	assert.Contains(t, output(t, "", "-rules", "maxPlayers=12 dicePerPlayer=1", "-players", "12", "-watch"), "  12. ")
}

func TestTooManyPlayersAreToldTheRulesThatSeatThem(t *testing.T) {
	assert.Equal(t, `play: -players must be from 2 to 5 under the rules "classic", not 12: `+
		`for a larger table, use -rules "classic maxPlayers=12"`+"\n", failure(t, 2, "-players", "12"))

	for _, c := range []struct{ players, rules, advice string }{
		{"12", "classic", "classic maxPlayers=12"},
		{"7", "perudo spotOn=none", "perudo maxPlayers=7 spotOn=none"},
		{"4", "maxPlayers=3 sides=4", "classic sides=4 maxPlayers=4"}, // a second maxPlayers would be refused
	} {
		assert.Contains(t, failure(t, 2, "-players", c.players, "-rules", c.rules), `use -rules "`+c.advice+`"`)
		assert.Contains(t, output(t, "", "-players", c.players, "-rules", c.advice, "-watch", "-seed", "1"), "\n  "+c.players+". ")
	}
	for _, players := range []string{"-1", "0", "1", "13"} { // no rules seat these
		assert.Equal(t, `play: -players must be from 2 to 5 under the rules "classic", not `+players+"\n", failure(t, 2, "-players", players))
	}
}

func TestAPersonCanCallCalza(t *testing.T) {
	out := output(t, "1 2\ncalza\n", "-rules", "perudo", "-seed", "1")
	assert.Regexp(t, `(?s)1s are wild.*% to hold.*"spot on".*You: spot on`, out)
	assert.Contains(t, output(t, "help\n"), "only on your turn")
	assert.Contains(t, output(t, "", "-h"), "calza is offered only on your turn")
}

// Calza is the name of only one of these rules.
func TestThePromptOffersSpotOnUnderEachRuleThatHasIt(t *testing.T) {
	for _, rule := range []string{"others-lose", "regain-one", "calza"} {
		out := output(t, "help\n1 2\nspot on\n", "-rules", "spotOn="+rule, "-seed", "1")
		assert.Contains(t, out, `"liar", "spot on" or "help".`+"\n>   You: spot on\n", rule)
		assert.NotContains(t, out, "calza", rule)
	}
}

func TestTheProgramExitsWithItsStatusAndOneLine(t *testing.T) {
	t.Setenv("RUN_MAIN", "1")
	out, err := exec.Command(os.Args[0], "-nonsense").CombinedOutput()
	assert.EqualError(t, err, "exit status 2")
	assert.Equal(t, "play: flag provided but not defined: -nonsense\n", string(out))
}

func TestBrokenInputOrDiceEndTheGameWithTheirError(t *testing.T) {
	boom := errors.New("boom")
	term := terminal{bufio.NewReader(iotest.ErrReader(boom)), bufio.NewWriter(io.Discard)}
	o := options{config: liarsdice.Config{Players: []string{"a", "b"}}}
	assert.ErrorIs(t, play(o, term), boom)

	o.human, o.config.RNG = liarsdice.NoSeat, liarsdice.Scripted()
	assert.ErrorIs(t, play(o, term), liarsdice.ErrRollFailed)
}
