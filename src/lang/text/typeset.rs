//! A claim as it was read, in the notation of the paper.

use super::implied::{Implied, implied};
use super::induction::Induction;
use super::instances::Instances;
use super::phrase::Phrase;
use super::phrasing::Phrasing;
use super::program::Program;
use crate::row;
use crate::syntax::{
    Comparison, Comparisons, Definition, Expr, Find, Iteration, Name, Premise, Span, Statement,
};

/// One statement.
#[derive(Clone)]
pub struct Line {
    /// The iterations that it stands in.
    pub depth: usize,
    /// The word that starts it, if it has one.
    pub keyword: &'static str,
    pub rest: Phrase,
}

#[derive(Clone, Default)]
pub struct Typeset {
    pub lines: Vec<Line>,
    /// The smaller and the larger side of each link.
    pub sides: Vec<[Phrase; 2]>,
    /// Each comparison that is assumed, with its place.
    pub hypotheses: Vec<(Span, Phrase)>,
    /// What is assumed without being said.
    pub implied: Vec<Implied>,
}

impl Line {
    pub fn is_relation(&self) -> bool {
        self.keyword.is_empty() && self.depth == 0
    }

    pub fn phrase(&self) -> Phrase {
        let space = if self.rest.text.is_empty() { "" } else { " " };
        let keyword =
            (!self.keyword.is_empty()).then(|| Phrase::prose(&format!("{}{space}", self.keyword)));
        Phrase::row(keyword.into_iter().chain([self.rest.clone()]))
    }
}

struct Typesetter<'a> {
    typeset: Typeset,
    phrasing: Phrasing<'a>,
    depth: usize,
}

impl Typeset {
    pub(super) fn new(instances: &Instances) -> Self {
        let program = instances.program();
        let products = &instances.notes.products;
        let mut functions = Vec::from_iter(program.functions.iter().map(|it| &*it.name.text));
        for statement in program.shown() {
            if let Statement::Def(it) = statement {
                functions.push(&it.name.text);
            }
        }
        let mut typesetter = Typesetter {
            typeset: Self::default(),
            phrasing: Phrasing {
                is_within_bars: false,
                functions,
                products,
            },
            depth: 0,
        };
        for it in program.functions.iter() {
            typesetter.function(it);
        }
        for it in program.shown() {
            typesetter.statement(it);
        }
        if let Some(part) = program.induction {
            typesetter.induction(program, part);
        }
        let graphs = [&instances.largest].into_iter().chain(&instances.smaller);
        let graphs = Vec::from_iter(graphs.map(|it| &**it));
        Self {
            implied: implied(&graphs, instances.notes.arguments.values()),
            ..typesetter.typeset
        }
    }

    /// On one line if it can be, and else with a line for each statement.
    pub fn text(&self) -> String {
        self.sentence()
            .map_or_else(|| as_file(self.lines.iter()), |it| it.text)
    }

    /// The lines above its relations.
    pub fn statements(&self) -> String {
        as_file(self.lines.iter().filter(|it| !it.is_relation()))
    }

    /// All on one line, the relations first. None if it has a statement that makes no clause.
    pub fn sentence(&self) -> Option<Phrase> {
        sentence(&self.lines)
    }

    /// The same for its last lines.
    pub fn tail(&self, count: usize) -> Option<Phrase> {
        sentence(&self.lines[self.lines.len().checked_sub(count)?..])
    }

    pub fn implied_sentence(&self) -> Phrase {
        let items = self.implied.iter().map(Implied::with_cause);
        Phrase::fill("Implied: {}.", [Phrase::joined(items, Phrase::prose("; "))])
    }
}

fn as_file<'a>(lines: impl Iterator<Item = &'a Line>) -> String {
    Vec::from_iter(lines.map(|it| "  ".repeat(it.depth) + &it.phrase().text)).join("\n")
}

fn sentence(lines: &[Line]) -> Option<Phrase> {
    let relations = lines.iter().filter(|it| it.is_relation());
    let mut parts = vec![Phrase::joined(relations.map(|it| it.rest.clone()), "; ")];
    let mut last = "";
    for line in lines.iter().filter(|it| !it.is_relation()) {
        let (word, lead) = match line.keyword {
            "assume" => ("assuming ", ""),
            "let" => ("where ", ""),
            "for" => ("for ", ""),
            "draw" if !line.rest.text.contains(' ') => ("for ", "each atom "),
            _ => return None,
        };
        let lead = format!(", {}{lead}", if word == last { "" } else { word });
        parts.extend([Phrase::prose(&lead), line.rest.clone()]);
        last = word;
    }
    Some(Phrase::row(parts))
}

impl Typesetter<'_> {
    fn line(&mut self, keyword: &'static str, rest: Phrase) {
        self.typeset.lines.push(Line {
            depth: self.depth,
            keyword,
            rest,
        });
    }

    fn equation(&self, left: Phrase, sign: &str, value: &Expr) -> Phrase {
        row![left, Phrase::signs(sign), self.phrasing.phrase(value)]
    }

    fn function(&mut self, definition: &Definition) {
        let parameters = definition
            .parameters
            .iter()
            .map(|it| Phrase::name(&it.text));
        let head = Phrase::name(&definition.name.text).of(Phrase::list(parameters));
        self.line("def", self.equation(head, " = ", &definition.body));
    }

    fn statement(&mut self, statement: &Statement) {
        let name = |name: &Name| Phrase::name(&name.text);
        let phrasing = &self.phrasing;
        match statement {
            Statement::Assume(premises) => premises.iter().for_each(|it| self.premise(it)),
            Statement::For(it, domain) => {
                self.line("for", phrasing.member(&it.text, phrasing.domain(domain)))
            }
            Statement::Let(it, value) => self.line("let", self.equation(name(it), " = ", value)),
            Statement::Draw(it, false) => self.line("draw", name(it)),
            Statement::Draw(it, true) => {
                self.line("draw", phrasing.member(&it.text, Phrase::symbol("S")))
            }
            Statement::Def(definition) => self.function(definition),
            Statement::Find(Find { names, best, .. }) => match best {
                Some((word, range)) => {
                    let member = phrasing.member(&names[0].text, phrasing.domain(range));
                    self.line("find", row![Phrase::prose(&format!("{word} ")), member])
                }
                None => self.line("find", Phrase::list(names.iter().map(name))),
            },
            Statement::Iterate(iteration) => self.iteration(iteration),
            Statement::Update(it, value) => self.line("", self.equation(name(it), " ← ", value)),
            Statement::Invariant(chain, _) => self.line("invariant", phrasing.chain(chain)),
            Statement::Relation(chain) => self.relation(chain),
        }
    }

    /// Its relations stand on one line, which says when they hold.
    fn induction(&mut self, program: &Program, part: Induction) {
        if let Induction::Start(number) | Induction::Step(number) = part {
            let (invariant, _) = program.invariants().nth(number).expect("the claim has it");
            self.relation(invariant);
        }
        let when = match part {
            Induction::Start(_) => ", at the start",
            Induction::Step(_) => ", after a step from the invariants",
            Induction::Exit => ", from the invariants",
        };
        let relations = self.typeset.lines.extract_if(.., |it| it.is_relation());
        let relations = Phrase::joined(relations.map(|it| it.rest), "; ");
        self.line("", row![relations, Phrase::prose(when)]);
    }

    fn relation(&mut self, chain: &Comparisons) {
        for (left, comparison, right) in pairs(chain) {
            for sides in comparison.links([left, right]).unwrap_or_default() {
                self.typeset
                    .sides
                    .push(sides.map(|it| self.phrasing.phrase(it)));
            }
        }
        self.line("", self.phrasing.chain(chain));
    }

    fn premise(&mut self, premise: &Premise) {
        let phrase = match premise {
            Premise::Words(words) => Phrase::prose(&words.text),
            Premise::Unconstrained(side, _) => {
                Phrase::sentence(&format!("${side:?}$ unconstrained"))
            }
            Premise::Chain(chain) => {
                for (left, comparison, right) in pairs(chain) {
                    let sign = format!(" {} ", comparison.symbol());
                    let phrase = self.equation(self.phrasing.phrase(left), &sign, right);
                    let span = (left.span.0, right.span.1);
                    self.typeset.hypotheses.push((span, phrase));
                }
                self.phrasing.chain(chain)
            }
        };
        self.line("assume", phrase);
    }

    fn iteration(&mut self, iteration: &Iteration) {
        let start = |(name, it): &(Name, Expr)| self.equation(Phrase::name(&name.text), " = ", it);
        let starts = Phrase::list(iteration.starts.iter().map(start));
        let steps = self.phrasing.steps(&iteration.steps);
        let steps = self.phrasing.member(&iteration.index.text, steps);
        self.line("iterate", Phrase::fill("{} from {}", [steps, starts]));
        self.depth += 1;
        for it in iteration.body.iter() {
            self.statement(it);
        }
        self.depth -= 1;
        self.line("end", Phrase::default());
    }
}

/// The neighbours in a chain, with the comparison between them.
fn pairs(chain: &Comparisons) -> impl Iterator<Item = (&Expr, Comparison, &Expr)> {
    let rights = chain.rest.iter().map(|it| &it.2);
    let lefts = [&chain.first].into_iter().chain(rights);
    lefts.zip(&chain.rest).map(|(left, it)| (left, it.0, &it.2))
}
