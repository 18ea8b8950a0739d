// The app puts the step that is open here.
const OPEN_STEP = "01-calls";
