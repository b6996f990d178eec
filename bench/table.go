//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

// printTable writes a Markdown table under a heading, without the columns that no row fills.
func printTable(heading string, header []string, rows ...[]string) {
	if len(rows) == 0 {
		return
	}
	var filled []int
	for column := range header {
		if slices.ContainsFunc(rows, func(row []string) bool { return row[column] != "" }) {
			filled = append(filled, column)
		}
	}
	printRow := func(row []string) {
		for _, column := range filled {
			fmt.Printf("| %s ", row[column])
		}
		fmt.Println("|")
	}
	fmt.Printf("## %s\n\n", heading)
	printRow(header)
	fmt.Println(strings.Repeat("|---", len(filled)) + "|")
	for _, row := range rows {
		printRow(row)
	}
	fmt.Println()
}

func formatRatio(ratio float64) string { return fmt.Sprintf("%.2f", ratio) }
