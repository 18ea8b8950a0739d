// Functions that you write here can be used in all your
// steps.
// You do not need any to finish the lesson.
