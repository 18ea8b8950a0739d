// Funktionen, die du hier schreibst, kannst du in allen
// deinen Schritten benutzen.
// Für die Lektion brauchst du keine.
