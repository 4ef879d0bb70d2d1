// Play is Liar's Dice in the terminal, against bots. Run it with -h for the flags.
//
// It asks only the seat on turn for a move. So it offers calza only on your turn,
// although the rules also allow it out of turn.
package main

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/liarsdice/liarsdice"
)

func main() { os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }

// run is the whole program, and returns its exit status.
func run(args []string, in io.Reader, out, errOut io.Writer) int {
	fail := func(status int, err error) int {
		fmt.Fprintln(errOut, "play:", printable(err.Error()))
		return status
	}
	term := terminal{bufio.NewReader(in), bufio.NewWriter(out)}
	o, err := parseFlags(args, term.out)
	switch {
	case errors.Is(err, flag.ErrHelp):
		err = nil
	case err != nil:
		return fail(2, err)
	default:
		err = play(o, term)
	}
	if err := cmp.Or(err, term.flush()); err != nil {
		return fail(1, err)
	}
	return 0
}

type options struct {
	config  liarsdice.Config
	human   liarsdice.Seat // NoSeat to watch
	botSeed uint64
	file    string
}

func parseFlags(args []string, usage io.Writer) (options, error) {
	flags := flag.NewFlagSet("play", flag.ContinueOnError)
	flags.SetOutput(io.Discard) // run reports a bad flag, in one line
	var (
		players = flags.Int("players", 3, "the number of players, up to the maxPlayers of the rules")
		rules   = flags.String("rules", "classic", "classic or perudo, and any changes, as in \"perudo spotOn=none\";\ncalza is offered only on your turn")
		seed    = flags.Uint64("seed", 0, "a number that fixes the dice and the bots (default random)")
		watch   = flags.Bool("watch", false, "let the bots play every seat")
		file    = flags.String("save", "", "save to this `file` after each move, and resume from it;\nonly one program may save to a file at a time")
	)
	if err := flags.Parse(args); err != nil {
		if errors.Is(err, flag.ErrHelp) {
			flags.SetOutput(usage)
			flags.Usage()
		}
		return options{}, err
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	chosen, err := liarsdice.ParseRules(*rules)
	if !given["players"] {
		*players = min(*players, chosen.MaxPlayers)
	}
	switch {
	case flags.NArg() > 0:
		return options{}, fmt.Errorf("%q is not a flag: see -h", flags.Arg(0))
	case err != nil:
		return options{}, fmt.Errorf("-rules: %w", err)
	case *players < 2 || *players > chosen.MaxPlayers:
		return options{}, playersError(*players, chosen)
	}

	names := strings.Fields("You Blue Green Gold Pink Grey Teal Plum Lime Navy Rust Jade")[:*players]
	o := options{config: liarsdice.Config{Players: names, Rules: chosen}, botSeed: rand.Uint64(), file: *file}
	if *watch {
		o.human, names[0] = liarsdice.NoSeat, "Red"
	}
	if given["seed"] { // so that -seed 0 is a seed too
		o.config.RNG, o.botSeed = liarsdice.Seeded(*seed), *seed
	}
	return o, nil
}

// playersError says that the rules do not seat n players. If a larger maxPlayers
// would, it gives the whole text of those rules, ready to paste.
func playersError(n int, rules liarsdice.Rules) error {
	problem := fmt.Sprintf("-players must be from 2 to %d under the rules %q, not %d", rules.MaxPlayers, rules.Text(), n)
	larger := rules
	larger.MaxPlayers = n
	if n > rules.MaxPlayers && larger.Validate() == nil {
		problem += fmt.Sprintf(": for a larger table, use -rules %q", larger.Text())
	}
	return errors.New(problem)
}

// play runs a game until somebody wins or the person leaves.
func play(o options, term terminal) error {
	g, err := start(o, term)
	if err != nil {
		return err
	}
	if err := term.catchUp(g, o.human); err != nil || g.Over() {
		return err // the file of a finished game stays as it is
	}
	if err := store(o.file, g); err != nil { // before anybody sees a hand
		return err
	}
	for {
		if err := term.flush(); err != nil || g.Over() {
			return err
		}
		var move liarsdice.Move
		if v := g.View(g.Turn()); v.Seat != o.human {
			// Seed each move from its step, so that a resumed game goes on the same way.
			move = botMove(v, rand.New(rand.NewPCG(o.botSeed, uint64(v.Step))))
		} else if move, err = term.ask(g); errors.Is(err, io.EOF) {
			term.say("Goodbye.")
			return nil
		} else if err != nil {
			return err
		}
		// Apply, save, and only then show. If a call were shown but not saved, the
		// game would resume in a round whose hands are known.
		before := g.View(o.human)
		if g, err = g.Apply(move); err != nil {
			return err
		}
		if err := store(o.file, g); err != nil {
			return err
		}
		term.showMove(move, before, g.View(o.human))
	}
}

// store saves the game, unless no file was named.
func store(file string, g liarsdice.Game) error {
	if file == "" {
		return nil
	}
	if err := save(file, g); err != nil {
		return fmt.Errorf("cannot save to %q: %w", file, err)
	}
	return nil
}

// start resumes the saved game, or starts a new one if there is none.
func start(o options, term terminal) (liarsdice.Game, error) {
	if o.file == "" {
		return liarsdice.New(o.config)
	}
	g, err := load(o.file, o.config.RNG)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return liarsdice.New(o.config)
	case err != nil:
		return g, fmt.Errorf("cannot resume from %q, which is left as it is: %w", o.file, err)
	case g.Over():
		term.say("The game in %q is over. For a new one, remove the file or name another.", o.file)
	default:
		term.say("Resuming the game in %q, with its own players and rules.", o.file)
	}
	return g, nil
}
