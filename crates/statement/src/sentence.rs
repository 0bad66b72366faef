//! Cuts prose into sentences, and sets each one's formulas apart from its words.

use std::collections::HashSet;

use crate::math::{Chain, Expr, Kind, Op, Parser, tokens};
use crate::page::Page;
use crate::pattern::{pattern, rewrite};

/// No real sentence is longer. One that is gets quoted, and not read.
const MOST_BYTES: usize = 1500;
const NUMBER_WORDS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Input,
    Constraints,
    Legend,
}

#[derive(Debug, Clone)]
enum Piece {
    Chain(Chain),
    Term(Expr),
}

#[derive(Debug, Clone)]
pub struct Sentence {
    pub text: String,
    pub source: Source,
    /// What patterns match: the words in lower case and the signs, with a space around each, and a
    /// tag for each formula. "Two integers n and m (1 ≤ n, m ≤ 9)." has the shape
    /// ` two integers V0 and V1 ( R2 ) . `
    ///
    /// `V` tags a name or a run of names, `N` a constant, `Q` a quotation, `E` any other
    /// expression, and `R` a chain of comparisons.
    pub shape: String,
    pieces: Vec<Piece>,
}

/// Those about the input come first, and those of the legend last. Fails if there are too many.
pub fn sentences(page: &Page, most: usize) -> Option<Vec<Sentence>> {
    let names = long_names(page);
    // "It is guaranteed that an answer exists" limits the input, wherever it stands.
    let promise = Some(pattern!(r"(?i)\bguaranteed,? that\b"));
    let sections = [
        (Source::Input, &page.input, None),
        (Source::Constraints, &page.constraints, None),
        (Source::Legend, &page.legend, None),
        (Source::Legend, &page.output, promise),
        (Source::Legend, &page.remarks, promise),
    ];
    let mut sentences = Vec::new();
    for (source, paragraphs, wanted) in sections {
        let texts = paragraphs.iter().flat_map(|paragraph| split(paragraph));
        let texts = texts.filter(|text| wanted.is_none_or(|it| it.is_match(text)));
        sentences.extend(texts.take(most + 1).map(|text| Sentence::new(text, source, &names)));
    }
    (sentences.len() <= most).then_some(sentences)
}

/// The words that stand in a comparison, as `len` does in `1 ≤ k, len ≤ n`, are names.
fn long_names(page: &Page) -> HashSet<&str> {
    let compared = pattern!(r"[≤<≥] ?(?:(?:min|max) ?[({]|[\w{}|/^]+|, ?| ?[≤<≥·+-] ?)+");
    let paragraphs = page.input.iter().chain(&page.constraints);
    let formulas = paragraphs.flat_map(|text| compared.find_iter(text)).map(|it| it.as_str());
    let words = formulas.chain(page.blocks.iter().flatten().map(String::as_str));
    let words = words.flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()));
    let english = pattern!(
        "(?i)^(?:the|and|or|where|for|if|is|it|an|in|all|each|which|then|that|with|but|so|of|to|",
        "respectively|denoting|representing|meaning|describing|indicating|separated|inclusive|",
        "query|case|test|length|sum|number|there|followed|one|these|they|this)$",
    );
    words.filter(|word| word.len() > 1 && !english.is_match(word)).collect()
}

/// A full stop ends a sentence unless it is quoted, in brackets, or part of an abbreviation. So
/// does the comma of "…, the second line contains…".
pub fn split(paragraph: &str) -> Vec<&str> {
    let landmark = pattern!(
        r#"`[^`]*`|"[^"]{1,9}"|'.'|\b(?:i\. ?e|e\. ?g|resp|Mrs?|Dr)\.|[()]|\.\)? |"#,
        r"([,;]|,? and|, while) (?:then )?(?:in )?(?:the )?(?:(?:second|third|fourth|next) ",
        r"(?:line|one)\b|(?:each of the )?(?:next|following) \S+ lines)",
    );
    let mut sentences = Vec::new();
    let (mut start, mut depth, last_closing) = (0, 0usize, paragraph.rfind(')'));
    for groups in landmark.captures_iter(paragraph) {
        let found = groups.get(1).or(groups.get(0)).expect("a match has group 0");
        match found.as_str() {
            "(" if last_closing >= Some(found.end()) => depth += 1,
            ")" | ".) " => depth = depth.saturating_sub(1),
            _ => {}
        }
        let ends_clause = groups.get(1).is_some() && found.start() > start + "After that".len();
        if depth == 0 && (matches!(found.as_str(), ". " | ".) ") || ends_clause) {
            sentences.push(paragraph[start..found.end()].trim());
            start = found.end();
        }
    }
    sentences.push(paragraph[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

impl Sentence {
    fn new(text: &str, source: Source, names: &HashSet<&str>) -> Self {
        let readable = if text.len() > MOST_BYTES { "unread" } else { text };
        let synonyms = [
            (pattern!(r"(?:between )?\b([aA]) ?[—…-] ?([zZ])\b"), "`$1` to `$2`"),
            (pattern!(r"\bbit ?(strings?)\b"), "binary $1"),
            (pattern!(r"^(\w_\S+) is (\d+|`.`)\.?$"), "$1 = $2"),
            (pattern!(r"^(\w_\S+) and (\w_\S+) are (\d+|`.`)\.?$"), "$1 = $3 and $2 = $3"),
            (pattern!(r"(= ?\d+(?:, ?\d+)*),? or (\d+)( ?\(|[).,]|$)"), "$1, $2$3"),
        ];
        let readable = rewrite(readable, &synonyms);
        let tokens = tokens(&readable, &|word| names.contains(word));
        let mut parser = Parser::new(&tokens);
        let mut sentence =
            Self { text: text.into(), source, shape: " ".into(), pieces: Vec::new() };
        while let Some(kind) = parser.peek() {
            let piece = Chain::parse(&mut parser).map(Piece::Chain);
            match piece.or_else(|| parser.item().map(Piece::Term)) {
                // "An integer 1 ≤ n ≤ 9" is read as "an integer n (1 ≤ n ≤ 9)".
                Some(Piece::Chain(chain))
                    if source == Source::Input
                        && let Some(names) = sentence.declared_by(&chain) =>
                {
                    sentence.push(Piece::Term(names));
                    sentence.shape += " ( ";
                    sentence.push(Piece::Chain(chain));
                    sentence.shape += " )";
                }
                Some(piece) => sentence.push(piece),
                None => {
                    parser.next += 1;
                    match kind {
                        Kind::Word(word) => sentence.shape += word,
                        Kind::Sign(sign) => sentence.shape.push(*sign),
                        _ => sentence.shape.push('?'),
                    }
                }
            }
            sentence.shape.push(' ');
        }
        // In "S_i (1 ≤ i ≤ N) is a string", the aside would part the subject from its verb.
        let aside = pattern!(r"(V\d+) (\( R\d+ \)) ((?:is|are) (?:between|an?|strings)\b.*)");
        // CSES explains a value after a colon, where others have a dash.
        let colon = pattern!(r"(V\d+) : ([a-z]{2}|a )");
        sentence.shape = rewrite(&sentence.shape, &[(aside, "$1 $3$2 "), (colon, "$1 — $2")]);
        sentence
    }

    fn push(&mut self, piece: Piece) {
        self.shape += &format!("{}{}", piece.letter(), self.pieces.len());
        self.pieces.push(piece);
    }

    /// The names in a chain that comes next, if it stands where a declaration has its names.
    fn declared_by(&self, chain: &Chain) -> Option<Expr> {
        let noun = pattern!(
            r"\b(?:integers?|numbers?|line (?:of input )?contains|begins with) (?:[,:] )?",
            r"(?:V\d+ \( R\d+ \) (?:, )?(?:and )?)*$",
        );
        let inner = &chain.groups[usize::from(chain.signs.len() > 1)..chain.signs.len()];
        let names = inner.concat();
        let are_names = names.iter().all(|it| it.as_name().is_some());
        (are_names && chain.signs[0] != Op::Equal && noun.is_match(&self.shape))
            .then_some(Expr::List(names))
    }

    fn piece(&self, tag: &str) -> Option<&Piece> {
        let number = tag.strip_prefix(['V', 'N', 'Q', 'E', 'R'])?;
        self.pieces.get(number.parse::<usize>().ok()?)
    }

    /// What a tag of the shape stands for. A number may also be spelled out.
    pub fn term(&self, tag: &str) -> Option<Expr> {
        match self.piece(tag) {
            Some(Piece::Term(term)) => Some(term.clone()),
            _ => NUMBER_WORDS
                .iter()
                .zip(0..)
                .find(|(word, _)| **word == tag)
                .map(|(_, n)| Expr::Number(n)),
        }
    }

    /// The terms that are tagged within a stretch of the shape.
    pub fn terms(&self, stretch: &str) -> Vec<Expr> {
        stretch.split(' ').filter_map(|tag| self.term(tag)).collect()
    }

    pub fn chain(&self, tag: &str) -> Option<&Chain> {
        if let Piece::Chain(chain) = self.piece(tag)? { Some(chain) } else { None }
    }

    pub fn chains(&self) -> impl Iterator<Item = &Chain> + Clone {
        self.shape.split(' ').filter_map(|tag| self.chain(tag))
    }
}

impl Piece {
    fn letter(&self) -> char {
        let is_name = |term: &Expr| term.as_name().is_some();
        match self {
            Self::Chain(_) => 'R',
            Self::Term(Expr::Quoted(_)) => 'Q',
            Self::Term(Expr::Name(_)) => 'V',
            Self::Term(Expr::Run(first, _)) if is_name(first) => 'V',
            Self::Term(Expr::List(items)) if items.iter().all(is_name) => 'V',
            Self::Term(term) if term.constant().is_some() => 'N',
            Self::Term(_) => 'E',
        }
    }
}
