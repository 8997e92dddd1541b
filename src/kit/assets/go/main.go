// Go links no program without a main. This one is for a file that has none.
package main

func main() {}
