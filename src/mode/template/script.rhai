// The mode's other scripts can call the functions that you write here.
