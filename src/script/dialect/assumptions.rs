//! One test for each thing that this folder assumes of Rhai. Run them first after an upgrade.

#![allow(deprecated, reason = "Rhai marks its volatile interfaces as deprecated")]

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{AST, ASTFlags, ASTNode, Array, Dynamic, Engine, Expr, Module, Position, Scope, Stmt};

use super::parser::parse;
use super::*;
use crate::script::error::Outcome;
use crate::script::limits::{self, Budget, Reason};
use crate::script::running::Purpose;

fn run_on(engine: &Engine, script: &str) -> Outcome {
    engine.eval_ast(&Compiled::new(script, &BTreeSet::new()).unwrap().ast)
}

fn run(script: &str) -> Outcome {
    run_on(&engine(vec![library()]), script)
}

fn with(module: Module) -> Engine {
    engine(vec![library(), Rc::new(module)])
}

fn count_nodes(ast: &AST, is_wanted: impl Fn(&ASTNode) -> bool) -> usize {
    let mut count = 0;
    ast.walk(&mut |path| {
        count += usize::from(path.last().is_some_and(&is_wanted));
        true
    });
    count
}

#[test]
fn an_instrumented_script_gives_what_the_plain_one_does() {
    let script = "fn f(n) { if n < 2 { return n; } f(n - 1) + f(n - 2) }
        let a = [[1, 2], [3]]; let i = 0; let sum = 0;
        for x in a[i] { if x == 1 { continue; } sum += x; }
        while true { sum += a[a[i][i]].pop(); break; }
        try { throw 4; } catch (e) { sum += e; }
        sum + switch f(6) { 8 if i == 0 => 100, _ => 0 } + a[0].map(|x| x + i).len()";
    assert_eq!(Engine::new().eval::<i64>(script).unwrap(), 111);
    assert_eq!(run(script).unwrap().as_int(), Ok(111));
}

#[test]
fn a_function_body_can_be_replaced_by_an_intrinsic() {
    let stop = limits::guard(Budget::Hook, || {
        assert!(run("fn f() { f() } f()").is_err());
        limits::stopped()
    });
    assert_eq!(stop, Some(Reason::Calls));
}

#[test]
fn no_script_can_type_an_intrinsic() {
    assert!(parse(intrinsics::KEY).is_err());
}

#[test]
fn a_walk_gives_the_statements_of_a_function_at_the_top_of_its_path() {
    let ast = parse("fn f() { let a = 1; if a > 0 { a = 2; } a }").unwrap();
    assert_eq!(instrument::statements_of(ast.iter_fn_def().next().unwrap()).len(), 3);
}

#[test]
fn a_closure_is_a_function_with_a_dollar_in_its_name() {
    let ast = parse("|x| x").unwrap();
    assert!(ast.iter_functions().next().unwrap().name.starts_with("anon$"));
}

#[test]
fn a_capture_is_a_share_statement_that_a_walk_finds_in_a_method_call() {
    let ast = parse("let a = []; a.map(|x| a)").unwrap();
    assert_eq!(count_nodes(&ast, |node| matches!(node, ASTNode::Stmt(Stmt::Share(_)))), 1);
}

#[test]
fn only_a_variable_that_the_parser_has_not_seen_lacks_an_index() {
    let free = free_variables("fn f(a) { let b = a; b + c }").unwrap();
    assert_eq!(free, [("c".to_owned(), Position::new(1, 26))]);
}

#[test]
fn a_chain_nests_to_the_right_and_a_flag_ends_it_before_an_index_that_is_a_chain() {
    let ends = |script: &str| match &parse(script).unwrap().statements()[0] {
        Stmt::Expr(chain) => match &**chain {
            Expr::Index(parts, flags, _) if matches!(parts.rhs, Expr::Index(..)) => {
                flags.contains(ASTFlags::BREAK)
            }
            other => panic!("{other:?}"),
        },
        other => panic!("{other:?}"),
    };
    assert!(ends("a[b[0]]") && !ends("a[b][0]"));
}

#[test]
fn getters_and_indexers_get_the_positions_of_their_links() {
    #[derive(Clone)]
    struct Anything;
    let seen = Rc::new(RefCell::new(Vec::new()));
    let mut module = Module::new();
    let (anything, any) = (TypeId::of::<Anything>(), TypeId::of::<Dynamic>());
    for (name, types) in [("get$a", &[anything][..]), ("index$get$", &[anything, any])] {
        let seen = seen.clone();
        register_with_context(&mut module, name, types, move |context, _| {
            seen.borrow_mut().push(context.call_position());
            Ok(Dynamic::from(Anything))
        });
    }
    let compiled = Compiled::new("it.a[0][1 + 1]\n[2].a.a[3] ?? 0", &BTreeSet::new()).unwrap();
    let mut scope = Scope::new();
    scope.push("it", Anything);
    with(module).run_ast_with_scope(&mut scope, &compiled.ast).unwrap();
    let purposes = seen.take().into_iter().map(|at| compiled.purposes.get(&at).copied());
    let (in_place, optional) = (Some(Purpose::InPlace), Some(Purpose::Optional));
    assert_eq!(
        Vec::from_iter(purposes),
        [in_place, in_place, in_place, None, None, in_place, optional]
    );
}

#[test]
fn a_missing_key_is_reported_where_its_expression_starts() {
    let script = "let m = #{}; let k = [\"a\"]; (m[k[0] + \"b\"] ?? 1) + (m.c ?? 2)";
    assert_eq!(run(script).unwrap().as_int(), Ok(3));
}

#[test]
fn a_locked_variable_can_be_noticed_without_a_panic() {
    let error = run("let m = #{}; m.f = || m.x = 1; m.f();").unwrap_err();
    assert!(matches!(error.unwrap_inner(), rhai::EvalAltResult::ErrorDataRace(..)), "{error}");
}

#[test]
fn the_module_that_is_registered_last_wins() {
    let giving = |number: i64| {
        let mut module = Module::new();
        register(&mut module, "f", &[], move |_, _| Ok(number.into()));
        Rc::new(module)
    };
    assert_eq!(run_on(&engine(vec![giving(1), giving(2)]), "f()").unwrap().as_int(), Ok(2));
}

#[test]
fn a_registered_function_gets_its_line_and_works_on_a_constant() {
    let mut module = Module::new();
    register(&mut module, "line", &[TypeId::of::<Array>()], |line, _| Ok((line as i64).into()));
    assert_eq!(run_on(&with(module), "const A = [];\nA.line()").unwrap().as_int(), Ok(2));
}

#[test]
fn a_call_that_finds_no_function_keeps_its_arguments_for_a_second_try() {
    assert_eq!(run("let x = 3; hypot(x, 4.0) + x").unwrap().as_float(), Ok(8.0));
}

#[test]
fn the_constants_so_far_can_be_read_from_inside_a_function() {
    let mut engine = engine(vec![library()]);
    on_variable(&mut engine, |name, context| Ok(constant_so_far(context, name)));
    assert_eq!(run_on(&engine, "const A = 7; fn f() { A } f()").unwrap().as_int(), Ok(7));
}

#[test]
fn the_parser_lets_print_be_renamed() {
    let calls = Rc::new(Cell::new(0));
    let (mut module, counter) = (Module::new(), calls.clone());
    let name = crate::script::printing::FUNCTION;
    register(&mut module, name, &[TypeId::of::<Dynamic>()], move |_, _| {
        counter.update(|count| count + 1);
        Ok(Dynamic::UNIT)
    });
    assert!(run_on(&with(module), "print(1); debug(2);").is_ok());
    assert_eq!(calls.get(), 2);
}

#[test]
fn a_callback_gets_the_index_only_if_it_asks_for_it() {
    let script = "let a = [5, 6, 7]; a.retain(|x| x > 5); a.retain(|x, i| i > 0); a[0]";
    assert_eq!(run(script).unwrap().as_int(), Ok(7));
}

#[test]
fn the_library_lists_its_functions_with_their_numbers_of_parameters() {
    assert!(built_in().contains(&("push".to_owned(), 2)));
}

#[test]
fn an_identifier_starts_with_a_letter() {
    assert!(is_identifier("grün_2") && !is_identifier("2a") && !is_identifier("a b"));
}

#[test]
fn a_stop_cannot_be_caught() {
    let result = limits::guard(Budget::Rule, || run("try { loop {} } catch { } 1"));
    assert!(!result.unwrap_err().unwrap_inner().is_catchable());
}

#[test]
fn the_allocator_can_tell_a_text_by_its_alignment() {
    let stop_after = |script| {
        limits::guard(Budget::Hook, || {
            run(script).ok();
            limits::stopped()
        })
    };
    assert_eq!(stop_after("let s = \"x\"; for i in 0..21 { s += s; }"), Some(Reason::LongText));
    assert_eq!(stop_after("let a = [1]; for i in 0..17 { a += a; }"), None);
}

#[test]
fn a_call_can_be_renamed_and_in_stands_after_the_last_argument_of_its_call() {
    let mut module = Module::new();
    register(
        &mut module,
        &alias("contains"),
        &[TypeId::of::<Dynamic>(); 2],
        |_, _| Ok(true.into()),
    );
    let script = "contains([], 1) && !(1 in []) && 1 !in [] && ![].contains(1)";
    let compiled = Compiled::new(script, &[("contains".to_owned(), 2)].into()).unwrap();
    assert!(with(module).eval_ast::<bool>(&compiled.ast).unwrap());
}
