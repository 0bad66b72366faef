//! One problem, as the sites save it and as browsers copy it.

use statement::{Hint, Reading};

const DESCRIPTION: &str = "n in 1..2e5\nx[n] in 1..1e9\n";

#[track_caller]
fn read(text: &str) -> Reading {
    let reading = statement::read(text, &[]).unwrap();
    assert_eq!((&*reading.description, reading.samples), (DESCRIPTION, 1));
    reading
}

#[test]
fn a_page_with_a_block_and_two_languages() {
    read(
        r#"<!DOCTYPE html><script>let s = "<h3>Input</h3>$";</script>
        <span class="lang-ja"><h3>制約</h3><ul><li><var>1 \leq n \leq 5</var></li></ul></span>
        <span class="lang-en"><h3>Constraints</h3><ul>
        <li><var>1 \leq n \leq 2 \times 10^5</var></li><li><var>0 &lt; x_i \leq 10^9</var></ul>
        <h3>Input</h3><p>Input is given in the following format:</p>
<pre><var>n</var>
<var>x_1</var> <var>\ldots</var> <var>x_n</var>
</pre><h3>Output</h3><p>Print it.</p>
<h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>2
4 5
</pre><h3>Sample Output 1</h3><pre>9</pre></span>"#,
    );
}

#[test]
fn a_page_whose_formulas_were_drawn_before_it_was_saved() {
    read(
        r#"<html><div class="input-specification"><div class="section-title">Input</div>
        <p>The first line contains $$$n$$$ (<span class="MathJax"><nobr>1≤n≤2⋅105</nobr></span><script
        type="math/tex">1 \le n \le 2 \cdot 10^5</script>).</p><p>The second line contains <i>n</i>
        integers (<span class="katex"><math><mi>x</mi><annotation>1 \le x_i</annotation></math><span
        class="katex-html">1≤xi</span></span>&thinsp;≤&thinsp;10<sup>9</sup>).</p></div>
        <div class="section-title">Example</div><div class="title">Input<div
        class="input-output-copier">Copy</div></div><pre><div>2</div><div>4 5</div></pre>
        <div class="title">Output</div><pre>9</pre>"#,
    );
}

#[test]
fn a_page_with_its_sample_in_a_table() {
    read(
        r"<html><h2>Input</h2><p>The input consists of:</p><ul>
        <li><p>One line with an integer $n$ ($1 \le n \le 200\, 000$), the number of crates.</p></li>
        <li><p>One line with $n$ integers $x$ ($1 \le x \le 10^9$), their weights.</p></li></ul>
        <h2>Output</h2><p>Output it.</p><table><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
        <tr><td><pre>2<br>4 5</pre></td><td><pre>9</pre></td></tr></table>",
    );
}

#[test]
fn markdown_with_constraints_after_the_output() {
    read(
        "# Input\nThe first input line has an integer $n$: the number of crates.\n\n\
         The next line has $n$ integers $x_1,x_2,\\dots,x_n$: their weights.\n\
         # Output\nPrint it.\n# Constraints\n* $1 \\le n \\le 2 \\cdot 10^5$\n* $0<x_i \\le 10^9$\n\
         # Example\nInput:\n```\n2\n4 5\n```\nOutput:\n```\n9\n```\n",
    );
}

#[test]
fn copies_that_have_lost_their_superscripts() {
    let sample = "Output\nPrint it.\nExample\nInputCopy\n2\n4 5\nOutputCopy\n9\n";
    for input in [
        "The first line contains n (1\u{2009}≤\u{2009}n\u{2009}≤\u{2009}2·105).\n\
         The second line contains n integers x1, x2, ..., xn (1 ≤ xi ≤ 109).",
        "The first line contains 𝑛\n (1≤𝑛≤2⋅105\n).\n\n\
         The second line contains 𝑛\n integers 𝑥1,𝑥2,…,𝑥𝑛\n (1≤𝑥𝑖≤109\n).",
        "The first line contains nn (1≤n≤2⋅1051≤n≤2⋅105).\n\
         The second line contains nn integers xixi (1≤xi≤1091≤xi≤109).",
    ] {
        let reading = read(&format!("A. Crates\ninput\nstandard input\nInput\n{input}\n{sample}"));
        assert_eq!(reading.notes, ["105 was read as 10^5", "109 was read as 10^9"]);
    }
}

#[test]
fn a_copy_with_each_script_on_its_own_line() {
    let reading = read(
        "Constraints\n1≤n≤2×10 \n5\n \n1≤x \ni\n\u{200b}\n ≤10 \n9\n \nAll input values are integers.\n\
         Input\nThe input is given from Standard Input in the following format:\n\n\
         n\nx \n1\n\u{200b}\n  x \n2\n\u{200b}\n  … x \nn\n\u{200b}\n \n\
         Output\nPrint it.\n\nSample Input 1\nCopy\n2\n4 5\nSample Output 1\nCopy\n9\n",
    );
    assert!(reading.notes.is_empty());
}

#[test]
fn the_output_section_gives_hints() {
    let hints = |output: &str| {
        let text = format!("Input\nOne line with an integer n (1 ≤ n ≤ 9).\nOutput\n{output}");
        statement::read(&text, &[]).unwrap().hints
    };
    let setting = |key, value: &str| [Hint::Setting { key, value: value.into() }];
    assert_eq!(
        hints("Its absolute or relative error is at most $10^{-9}$."),
        setting("tolerance", "1e-9")
    );
    assert_eq!(
        hints("The absolute error must be below 0.001."),
        setting("absolute-tolerance", "1e-3")
    );
    assert_eq!(
        hints("You may print each letter in any case."),
        setting("compare", "\"ignore-case\"")
    );
    assert_eq!(hints("The error may be $2.5 \\cdot 10^{-8}$."), setting("tolerance", "2.5e-8"));
    assert_eq!(hints("If there are several, print any."), [Hint::AnyAnswer]);
    assert_eq!(hints("If there are multiple answers, print the smallest."), []);
}

#[test]
fn copies_that_repeat_each_formula() {
    let sample = "Output\nPrint it.\nExample\nInput:\n2\n4 5\nOutput:\n9\n";
    for input in [
        "The first line has nnn.\nThe next line has nnn integers x1,…,xnx_1, \\dots, x_nx1,…,xn.\n\
         Constraints\n1≤n≤2⋅1051 \\le n \\le 2 \\cdot 10^51≤n≤2⋅105\n\
         1≤xi≤1091 \\le x_i \\le 10^{9}1≤xi≤109",
        "The first line has n\n𝑛\n (1≤n≤2⋅105\n1\n≤\n𝑛\n≤\n2\n⋅\n10\n5\n).\n\
         The next line has n\n𝑛\n integers xi\n𝑥\n𝑖\n (1≤xi≤109\n1\n≤\n𝑥\n𝑖\n≤\n10\n9\n).",
    ] {
        read(&format!("Input\n{input}\n{sample}"));
    }
}

#[test]
fn a_copy_that_starts_a_line_before_each_formula() {
    read(
        "Score : \n100 points\nConstraints\n1≤n≤2×10 \n5\n \n1≤x \ni\n\n ≤10 \n9\n \n\
         Input\nThe input is given in the following format:\n\n\
         n\nx \n1\n\n  \n… \nx \nn\n\n \nOutput\nPrint it.\nSample Input 1\n2\n4 5\n",
    );
}

#[test]
fn a_copy_keeps_its_powers_beside_prices_and_within_formulas() {
    let text = "A pen costs 2$ or 3$.\nInput\nThe only line has n, m and k \
                (1≤n≤102, 1≤m≤min(n(n−1)2,103), 0≤k<2n).";
    let reading = statement::read(text, &[]).unwrap();
    assert_eq!(reading.description, "n in 1..100, m in 1..min(n*(n-1)/2, 1000), k in 0..2*n-1\n");
    assert_eq!(reading.notes[0], "2n was read as 2·n, but may be 2^n");
}

#[test]
fn markdown_with_escapes_and_a_table_of_subtasks() {
    read(
        "## Input\nThe first line has an integer $1 \\le n \\le 200000$.\n\n\
         The next line has $n$ integers $x\\_1,\\dots,x\\_n$ ($1 \\le x\\_i \\le 10^9$).\n\
         ## Scoring\nGroup\n\nPoints\n\nConstraints\n\n1\n\n30\n\n$n \\le 10$\n\
         ## Sample Input\n```\n2\n4 5\n```\n",
    );
}

#[test]
fn hints_are_found_wherever_they_stand() {
    let hints = |legend: &str, note: &str| {
        let input = "Input\nOne line with an integer n (1 ≤ n ≤ 9).";
        let text = format!("{legend}\n{input}\nOutput\nPrint two integers.\nNote\n{note}");
        statement::read(&text, &[]).unwrap().hints
    };
    for (legend, note) in [
        ("If there are several pairs, you may print any of them.", ""),
        ("Find a pair of integers that satisfies the condition.", ""),
        ("", "The pair 2 1 would also be accepted."),
    ] {
        assert_eq!(hints(legend, note), [Hint::AnyAnswer], "{legend}{note}");
    }
    assert_eq!(hints("Construct a list. It can be shown to be unique.", ""), []);
    assert_eq!(hints("You may make the moves in any order.", ""), []);
    assert_eq!(
        hints("The relative error may be $5 \\cdot 10^{-7}$.", "So 0.5000001 is also accepted."),
        [Hint::Setting { key: "relative-tolerance", value: "5e-7".into() }]
    );
}

#[test]
fn a_copy_has_symbols_without_quotes() {
    let text = "Input\nThe only line has a string s (1≤|s|≤9). It consists of #, x and ..\n";
    assert_eq!(statement::read(text, &[]).unwrap().description, "s[1..9] in \"#.x\"\n");
}
