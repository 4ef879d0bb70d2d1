// Host serves one table of Liar's Dice over HTTP, with a secret token for each
// seat. Its arguments are the players' names.
//
//	curl -H "Authorization: Bearer $TOKEN" localhost:8080
//	curl -H "Authorization: Bearer $TOKEN" localhost:8080 \
//		-d '{"step":0,"action":"bid","bid":{"quantity":2,"face":3}}'
//
// Both answer with the seat's View. Put TLS in front of it before you let it
// listen beyond loopback.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/liarsdice/liarsdice"
)

func main() {
	log.SetFlags(0)
	addr := flag.String("addr", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"red", "blue"}
	}
	g, err := liarsdice.New(liarsdice.Config{Players: names})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	t := newTable(g)
	fmt.Printf("listening on http://%s\n", listener.Addr())
	for seat, token := range t.tokens {
		fmt.Printf("seat %d %q token %s\n", seat, names[seat], token)
	}
	server := http.Server{Handler: t, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}
