"""The live table: the GM's screen and the players' sheets, in a browser."""
