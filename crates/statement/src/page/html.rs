//! Turns HTML into Markdown with LaTeX, so that the rest of the crate reads only that.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use crate::pattern::pattern;

/// The elements that have no end tag.
const VOID: [&str; 9] = ["br", "hr", "img", "input", "meta", "link", "col", "wbr", "source"];

/// An element that has not ended yet.
struct Open {
    name: String,
    /// What to write when it ends.
    closing: &'static str,
    is_hidden: bool,
}

#[derive(Default)]
struct Writer {
    text: String,
    open: Vec<Open>,
    keeps_line_breaks: bool,
    has_english: bool,
}

/// In a whole page, a line break is only a space.
pub fn from_page(page: &str) -> String {
    Writer { has_english: page.contains("lang-en"), ..Writer::default() }.write(page)
}

/// Markdown may hold tags too, but its `a<b` starts none.
pub fn from_markdown(text: &str) -> String {
    let tag_or_sign = pattern!(
        r"(</?(?:a|b|i|u|p|br|hr|em|ul|ol|li|tt|h[1-6]|div|img|pre|su[bp]|var|code|font|span|",
        r"center|strong|section|details|summary|table|tbody|t[rdh])(?:\s+[\w-]+=[^<>]*|\s*/?)>)|<",
    );
    let escaped = tag_or_sign.replace_all(text, |found: &regex_lite::Captures| {
        found.get(1).map_or("&lt;", |tag| tag.as_str()).to_owned()
    });
    Writer { keeps_line_breaks: true, ..Writer::default() }.write(&escaped)
}

impl Writer {
    fn write(mut self, html: &str) -> String {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => self.start(&tag),
                Token::EndTag(tag) => self.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => self.words(&String::from_utf8_lossy(&text)),
                _ => {}
            }
        }
        self.text
    }

    fn is_hidden(&self) -> bool {
        self.open.last().is_some_and(|open| open.is_hidden)
    }

    fn is_within(&self, name: &str) -> bool {
        self.open.iter().any(|open| open.name == name)
    }

    fn words(&mut self, text: &str) {
        match self.keeps_line_breaks || self.is_within("pre") {
            _ if self.is_hidden() => {}
            true => self.text += text,
            false => self.text += &pattern!(r"\s+").replace_all(text, " "),
        }
    }

    fn start(&mut self, tag: &StartTag<()>) {
        const MOST_DEPTH: usize = 256;
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let attribute = |key: &str| {
            let value = tag.attributes.get(key.as_bytes());
            value.map(|value| String::from_utf8_lossy(value).into_owned()).unwrap_or_default()
        };
        let class = attribute("class");
        // MathJax and KaTeX draw a formula as many small boxes, and keep its source beside them.
        let is_source = attribute("type").starts_with("math/tex") || name == "annotation";
        let is_clutter = matches!(&*name, "script" | "style" | "title" | "nav" | "button" | "math")
            || ["MathJax", "katex-html", "copier", "btn-copy"].iter().any(|it| class.contains(it))
            || class == "lang-ja" && self.has_english;
        let is_hidden = match is_source {
            true => self.open.iter().take_while(|open| open.name != "math").any(|it| it.is_hidden),
            false => is_clutter || self.is_hidden(),
        };
        let (opening, closing) = match is_source {
            _ if is_hidden => ("", ""),
            true if self.is_within("var") => ("", ""),
            true => ("$", "$"),
            false => self.marks(&name, &class),
        };
        self.text += opening;
        if !VOID.contains(&&*name) && !tag.self_closing && self.open.len() < MOST_DEPTH {
            self.open.push(Open { name, closing, is_hidden });
        }
    }

    /// What Markdown writes before and after the text of an element.
    fn marks(&self, name: &str, class: &str) -> (&'static str, &'static str) {
        match (name, class) {
            ("br", _) => ("\n", ""),
            ("var", _) => ("$", "$"),
            ("img", "tex-formula") => ("[formula]", ""),
            ("sub", _) => ("_{", "}"),
            ("sup", _) => ("^{", "}"),
            ("div", _) if self.is_within("pre") => ("", "\n"),
            _ if self.is_within("pre") => ("", ""),
            ("pre", _) => ("\n```\n", "\n```\n"),
            ("code" | "tt", _) | (_, "tex-font-style-tt") => ("`", "`"),
            (_, "input-specification") => ("\n# Input\n", "\n"),
            (_, "output-specification") => ("\n# Output\n", "\n"),
            ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => ("\n# ", "\n"),
            ("li", _) => ("\n- ", "\n\n"),
            ("p" | "div" | "ul" | "ol" | "tr" | "section" | "center" | "hr", _) => ("\n\n", "\n\n"),
            ("td" | "th", _) => ("", " "),
            _ => ("", ""),
        }
    }

    /// An end tag also ends the elements inside it that were left open.
    fn end(&mut self, name: &str) {
        if let Some(depth) = self.open.iter().rposition(|open| open.name == name) {
            self.text.extend(self.open.drain(depth..).rev().map(|open| open.closing));
        }
    }
}
