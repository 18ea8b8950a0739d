// Functions of Rhai's library, written out so that a survey can go through them one item at a
// time. Each gives what the real one gives, or fails, which leaves the answer to the real one.
//
// A name starts with the kind of `this`, and ends in `_with` if the first argument is a function.
// `ask` calls a function, without the last argument if it does not take that many.
// `n | 0` is `n` for a whole number, and fails for any other.

fn list_append(more) { this = this + more; }

fn list_is_empty() { this.len() == 0 }

fn list_contains(wanted) {
    for item in this {
        if item == wanted { return true; }
    }
    false
}

fn list_index_of(wanted) {
    for (item, i) in this {
        if item == wanted { return i; }
    }
    -1
}

fn list_get(i) {
    if (i | 0) < this.len() && i >= -this.len() { this[i] }
}

fn list_set(i, item) { this[i] = item; }

fn list_pop() {
    let rest = [];
    let last = ();
    for (item, i) in this {
        if i + 1 < this.len() { rest.push(item); } else { last = item; }
    }
    this = rest;
    last
}

fn list_shift() {
    let rest = [];
    let first = ();
    for (item, i) in this {
        if i > 0 { rest.push(item); } else { first = item; }
    }
    this = rest;
    first
}

fn list_extract(start) { this.extract(start, this.len()) }

fn list_extract(start, length) {
    if (start | 0) < 0 || (length | 0) < 0 { throw; }
    let part = [];
    for (item, i) in this {
        if i >= start && i - start < length { part.push(item); }
    }
    part
}

fn list_reverse() {
    let reversed = [];
    for (item, i) in this { reversed.push(this[-1 - i]); }
    this = reversed;
}

fn list_dedup() {
    let kept = [];
    for (item, i) in this {
        if i == 0 || item != this[i - 1] { kept.push(item); }
    }
    this = kept;
}

// Items that compare as equal are the same, so their order does not matter.
fn list_sort() {
    for item in this {
        let kind = type_of(item);
        if kind != type_of(this[0]) || kind != "i64" && kind != "string" { throw; }
    }
    for (item, end) in this {
        for before in 0..end {
            let i = end - before;
            let low = this[i - 1];
            let high = this[i];
            this[i - 1] = min(low, high);
            this[i] = max(low, high);
        }
    }
}

fn list_sort_desc() {
    this.sort();
    this.reverse();
}

fn list_order() {
    let copy = this;
    copy.sort();
    copy
}

fn list_order_desc() {
    let copy = this;
    copy.sort_desc();
    copy
}

// The steps are those of the watchdog's `merge_sort`, so that odd comparisons sort alike.
fn list_sort_with(by) {
    if this.len() < 2 { return; }
    let half = this.len() / 2;
    let left = this.extract(0, half);
    let right = this.extract(half);
    left.sort(by);
    right.sort(by);
    let merged = [];
    let i = 0;
    for item in this {
        let j = merged.len() - i;
        let takes_left = if i == half {
            false
        } else if j == right.len() {
            true
        } else {
            by.call(left[i], right[j]) <= 0
        };
        if takes_left {
            merged.push(left[i]);
            i += 1;
        } else {
            merged.push(right[j]);
        }
    }
    this = merged;
}

fn list_map_with(change) {
    let changed = [];
    for (item, i) in this { changed.push(ask(change, item, i)); }
    changed
}

fn list_filter_with(test) {
    let kept = [];
    for (item, i) in this {
        if ask(test, item, i) { kept.push(item); }
    }
    kept
}

fn list_retain_with(test) {
    let kept = [];
    let removed = [];
    for (item, i) in this {
        if ask(test, item, i) { kept.push(item); } else { removed.push(item); }
    }
    this = kept;
    removed
}

fn list_some_with(test) { this.index_of(test) >= 0 }

fn list_all_with(test) {
    for (item, i) in this {
        if !ask(test, item, i) { return false; }
    }
    true
}

fn list_index_of_with(test) {
    for (item, i) in this {
        if ask(test, item, i) { return i; }
    }
    -1
}

fn list_find_with(test) {
    for (item, i) in this {
        if ask(test, item, i) { return item; }
    }
}

fn list_reduce_with(combine) { this.reduce(combine, ()) }

fn list_reduce_with(combine, start) {
    let result = start;
    for (item, i) in this { result = ask(combine, result, item, i); }
    result
}

fn map_len() { this.keys().len() }

fn map_is_empty() { this.len() == 0 }

fn map_get(key) {
    if key in this { this[key] }
}

fn map_set(key, item) { this[key] = item; }

fn map_values() {
    let values = [];
    for key in this.keys() { values.push(this[key]); }
    values
}

// These are used for whole numbers with very many values.

fn number_abs() {
    if this < 0 { -this } else { this }
}

fn number_min(other) {
    if (other | 0) < (this | 0) { other } else { this }
}

fn number_max(other) {
    if (other | 0) > (this | 0) { other } else { this }
}
