package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"net/url"
	"os"
	"strings"
)

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		name, digits, _ := strings.Cut(lines.Text(), " ")
		data, _ := hex.DecodeString(digits)
		text := string(data)
		var err error
		switch name {
		case "encode:go.PathEscape":
			text = url.PathEscape(text)
		case "encode:go.QueryEscape":
			text = url.QueryEscape(text)
		case "decode:go.PathUnescape":
			text, err = url.PathUnescape(text)
		case "decode:go.QueryUnescape":
			text, err = url.QueryUnescape(text)
		}
		if err != nil {
			fmt.Println("!")
		} else {
			fmt.Printf("%x\n", text)
		}
	}
}
