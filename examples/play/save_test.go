package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/liarsdice/liarsdice"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestASavedGameGoesOnAsIfNeverLeft(t *testing.T) {
	dir := t.TempDir()
	whole, parts := filepath.Join(dir, "whole"), filepath.Join(dir, "parts")
	output(t, "1 2\nliar\nresign\n", "-seed", "1", "-save", whole)
	output(t, "1 2\n", "-seed", "1", "-save", parts)
	assert.Regexp(t, `(?s)^Resuming.*You: 1 two`, output(t, "liar\nresign\n", "-seed", "1", "-save", parts))
	assert.Equal(t, contents(t, whole), contents(t, parts))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 2, "no temporary file is left")
}

// The program may have stopped after it saved a call, and before it showed it.
func TestResumingShowsACallThatWasTheLastMove(t *testing.T) {
	const (
		resuming = `Resuming the game in "game", with its own players and rules.` + "\n"
		over     = `The game in "game" is over. For a new one, remove the file or name another.` + "\n"
		twos     = "\n    red    [2] 5\n    blue   [2]\n  The bid was 2 twos, and the table had 2.\n"
		redWon   = "\nred won the game!\nThe finishing order:\n  1. red\n  2. blue\n"
	)
	two, three := [][]liarsdice.Face{{2, 5}, {2}}, [][]liarsdice.Face{{2, 5}, {2}, {3}}
	for name, c := range map[string]struct {
		saved liarsdice.Game
		want  string // how the output starts
	}{
		"challenge": {
			played(t, "", two, "1 six", "liar"),
			resuming + "  blue: challenge\n\n    red     2  5\n    blue    2\n  The bid was 1 six, and the table had 0.\n" +
				"  red lost a die.\n\nRound 2. Dice: red 1, blue 1.\nYour dice: ",
		},
		"spot on": {
			played(t, "spotOn=regain-one", two, "2 twos", "spot on"),
			resuming + "  blue: spot on\n" + twos + "  Spot on!\n  blue won a die back.\n\nRound 2. Dice: red 2, blue 2.\n  blue: ",
		},
		"forfeit": {
			played(t, "", three, "resign"),
			resuming + "  red: forfeit\n\n    red     2  5\n    blue    2\n    green   3\n" +
				"  red went out.\n\nRound 2. Dice: red 0, blue 1, green 1.\n  blue: ",
		},
		"finished game": {
			played(t, "", two, "2 twos", "liar"),
			over + "  blue: challenge\n" + twos + "  blue lost a last die and went out.\n" + redWon,
		},
		"but not once a bid has followed": {
			played(t, "", two, "1 six", "liar", "1 one"),
			resuming + "\nRound 2. Dice: red 1, blue 1.\n  red: 1 one\n  blue: ",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			require.NoError(t, save("game", c.saved))
			out := output(t, "", "-seed", "1", "-save", "game")
			assert.Equal(t, c.want, out[:min(len(out), len(c.want))])
		})
	}
}

func TestResumingShowsTheLastCallToAWatcherToo(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, save("game", played(t, "", [][]liarsdice.Face{{2, 5}, {2}}, "1 six", "liar")))
	assert.Contains(t, output(t, "", "-seed", "1", "-watch", "-save", "game"),
		"its own players and rules.\n  blue: challenge\n\n    red     2  5\n    blue    2\n"+
			"  The bid was 1 six, and the table had 0.\n  red lost a die.\n\nRound 2. ")
}

func TestAnUnreadableFileIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.json")
	for text, cause := range map[string]string{
		"": "empty", `{"format":1,"pla`: "cut off", `{"format":1,"players":[],"rules":{},"first":0,"rounds":[]}`: "round 1 is missing",
	} {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		assert.Regexp(t, "cannot resume.*"+cause, failure(t, 1, "-save", path))
		assert.Equal(t, text, contents(t, path))
	}
	assert.Regexp(t, "cannot save.*: open ", failure(t, 1, "-save", filepath.Join(t.TempDir(), "no", "folder")))
}

func newGame(t *testing.T, names ...string) liarsdice.Game {
	t.Helper()
	g, err := liarsdice.New(liarsdice.Config{Players: names})
	require.NoError(t, err)
	return g
}

func onUnixOnly(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("this needs the links and file modes of Unix")
	}
}

func TestSavingNeverWritesIntoTheOldFile(t *testing.T) {
	onUnixOnly(t)
	dir := t.TempDir()
	path, old := filepath.Join(dir, "game"), filepath.Join(dir, "old")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.NoError(t, os.Link(path, old))
	require.NoError(t, save(path, newGame(t, "a", "b")))
	assert.Equal(t, "old", contents(t, old))
	assert.Contains(t, contents(t, path), `["a","b"]`)
}

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	onUnixOnly(t)
	dir := t.TempDir()
	path := filepath.Join(dir, "game")
	require.NoError(t, save(path, newGame(t, "a", "b")))
	old := contents(t, path)

	t.Setenv("RUN_MAIN", "1")
	out, err := exec.Command("sh", "-c", `ulimit -f 0 && exec "$@"`, "sh", os.Args[0], "-save", path).CombinedOutput() // as on a full disk
	assert.EqualError(t, err, "exit status 1")
	assert.Contains(t, string(out), "cannot save")
	assert.Equal(t, old, contents(t, path))
	assert.NoFileExists(t, filepath.Join(dir, ".game.saving"))
}

func TestAFailedRenameIsReportedAndLeavesNoOtherFile(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("game", 0o700)) // a file cannot be renamed onto a folder
	var failedRename *os.LinkError
	assert.ErrorAs(t, save("game", newGame(t, "a", "b")), &failedRename)
	assert.DirExists(t, "game")
	assert.NoFileExists(t, ".game.saving")
}

// A watchedScreen calls onWrite after each write, with all that it shows by then.
type watchedScreen struct {
	text    string
	onWrite func(text string)
}

func (s *watchedScreen) Write(p []byte) (int, error) {
	s.text += string(p)
	s.onWrite(s.text)
	return len(p), nil
}

// A call that was shown but not saved would leave its round in play, with every hand known.
func TestAMoveThatCannotBeSavedIsNotShown(t *testing.T) {
	moveLine := regexp.MustCompile(`  (You|Red|Blue|Green): `)
	for _, c := range []struct{ flags, input, lostMove string }{
		{"-seed 1", "1 2\n", "You: 1 two"},
		{"-seed 1", "1 2\nliar\n", "You: challenge"},
		{"-seed 1 -rules perudo", "1 2\nspot on\n", "You: spot on"},
		{"-seed 1", "1 2\nresign\n", "You: forfeit"},
		{"-seed 1 -players 2", "resign\n", "You: forfeit"}, // which ends the game
		{"-seed 1 -watch", "", "Blue: 3 fives"},
		{"-seed 1 -watch", "", "Red: challenge"},
		{"-seed 2 -watch -rules perudo", "", "Green: spot on"},
	} {
		t.Run(c.lostMove, func(t *testing.T) {
			t.Chdir(t.TempDir())
			args := strings.Fields(c.flags)
			before, _, ok := strings.Cut(output(t, c.input, args...), "  "+c.lostMove+"\n")
			require.True(t, ok, "the game must have that move")

			// Play that game again. Just before the move, put a folder in the way of the save.
			screen := watchedScreen{onWrite: func(text string) {
				if text == before {
					require.NoError(t, os.MkdirAll(".game.saving/full", 0o700))
				}
			}}
			var errOut strings.Builder
			assert.Equal(t, 1, run(append(args, "-save", "game"), strings.NewReader(c.input), &screen, &errOut))
			assert.Contains(t, errOut.String(), "cannot save")
			assert.Equal(t, before, screen.text)
			saved, err := load("game", nil)
			require.NoError(t, err)
			assert.Len(t, moveLine.FindAllString(screen.text, -1), saved.Step())
		})
	}
}

func TestNoHandIsShownIfTheFirstSaveFails(t *testing.T) {
	var out strings.Builder
	assert.Equal(t, 1, run([]string{"-save", filepath.Join(t.TempDir(), "no", "folder")}, strings.NewReader(""), &out, io.Discard))
	assert.Equal(t, "\nRound 1. Dice: You 5, Blue 5, Green 5.\n", out.String())
}

func TestASaveIsPrivateAndClearsAnInterruptedOne(t *testing.T) {
	onUnixOnly(t)
	dir := t.TempDir()
	path, left := filepath.Join(dir, "game"), filepath.Join(dir, ".game.saving")
	require.NoError(t, os.WriteFile(path, nil, 0o644))
	require.NoError(t, os.WriteFile(left, []byte(`{"format":1,"pla`), 0o644))
	require.NoError(t, save(path, newGame(t, "a", "b")))
	assert.NoFileExists(t, left)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, "-rw-------", info.Mode().String())
}

func TestSavingFollowsSymbolicLinks(t *testing.T) {
	onUnixOnly(t)
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("deep/er", 0o700))
	absolute, err := filepath.Abs("short/link")
	require.NoError(t, err)
	for link, target := range map[string]string{"first": absolute, "short": "deep/er", "deep/er/link": "../game", "loop": "loop"} {
		require.NoError(t, os.Symlink(target, link))
	}
	for _, name := range []string{"new", "again"} {
		require.NoError(t, save("./first", newGame(t, name, "b")))
		assert.Contains(t, contents(t, "deep/game"), name)
		assert.Contains(t, contents(t, "first"), name)
	}
	assert.ErrorContains(t, save("loop", newGame(t, "a", "b")), "too many")
}

func TestOpeningAFinishedGameLeavesItsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	output(t, "", "-watch", "-save", path)
	edited := " " + contents(t, path)
	require.NoError(t, os.WriteFile(path, []byte(edited), 0o600))
	assert.Regexp(t, `(?s)is over.*won the game`, output(t, "", "-save", path))
	assert.Equal(t, edited, contents(t, path))
}

func TestTheDiceAreSavedBeforeTheFirstMove(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	first := output(t, "", "-save", path)
	assert.True(t, strings.HasSuffix(output(t, "", "-save", path), first), "leaving at once must not roll new dice")
}

func TestAGameResumedWithoutASeedGetsNewDiceForLaterRounds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	require.NoError(t, save(path, newGame(t, "a", "b", "c", "d", "e")))
	nextRound := func() liarsdice.Record {
		g, err := load(path, nil)
		require.NoError(t, err)
		g, err = g.Forfeit(0)
		require.NoError(t, err)
		return g.Record()
	}
	assert.NotEqual(t, nextRound(), nextRound())
}
