//! From a text to its claims.

use super::instances::Instances;
use super::lexicon::Names;
use super::program::Program;
use super::steps::{Neighbours, add_proof};
use super::typeset::Typeset;
use super::written::Written;
use crate::syntax::{
    self, Block, Definition, Document, Parsed, Reading, Span, Statement, Token, fault, span_of,
};
use minimax_check_core::error::{Result, require};
use minimax_check_core::limits;
use std::sync::Arc;

/// The claims of a text, which messages call `name`.
pub fn compile(name: &str, text: &str) -> Result<Vec<Arc<Written>>> {
    read(name, text, Proofs::Now)
}

/// The same for a text that is known to have no slip. Each proof is read when it is first needed.
pub fn compile_known(name: &str, text: &str) -> Vec<Arc<Written>> {
    read(name, text, Proofs::Later).expect("the text has no slip")
}

/// When they are read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Proofs {
    Now,
    Later,
}

fn read(name: &str, text: &str, proofs: Proofs) -> Result<Vec<Arc<Written>>> {
    let limit = limits::TEXT_BYTES;
    require!(
        text.len() <= limit,
        "{name}: the text is larger than the limit of {} MiB",
        limit >> 20
    );
    let document = Arc::new(Document::new(name, text));
    let claims = claims(&document, Vec::new(), proofs).map_err(|fault| document.error(fault))?;
    require!(
        !claims.is_empty(),
        "{name}: there is no claim in it: a claim starts with a line `claim NAME`"
    );
    Ok(claims)
}

/// What the claims of a file share.
struct File<'a> {
    document: &'a Arc<Document>,
    /// The line of each `def`.
    definitions: Reading,
}

/// Its claims follow those that stand above it.
pub(super) fn claims(
    document: &Arc<Document>,
    mut claims: Vec<Arc<Written>>,
    proofs: Proofs,
) -> Parsed<Vec<Arc<Written>>> {
    let (blocks, definitions) = syntax::blocks(document)?;
    let file = File {
        document,
        definitions,
    };
    file.check_definitions()?;
    let titles = blocks.iter().flat_map(|it| syntax::title(&it.head));
    let ids = Vec::from_iter(titles.map(|it| it.text));
    for block in blocks {
        let id = syntax::title(&block.head)?;
        // Ids name files, and some file systems ignore case.
        let is_same = |claim: &Arc<Written>| claim.id.to_lowercase() == id.text.to_lowercase();
        if claims.iter().any(is_same) {
            return fault(
                id.span,
                format!("there is already a claim `{}`", id.text),
                "give each claim its own name",
            );
        }
        if claims.len() == limits::CLAIMS {
            let message = format!("there are more than the limit of {} claims", limits::CLAIMS);
            return fault(id.span, message, "split the file");
        }
        let reading = block.read()?;
        let mut claim = file.claim(&id.text, &block, &reading)?;
        if block.proof.is_some() || claim.instances.program().invariants().next().is_some() {
            let proof = block.proof.as_ref().map_or(&[][..], |it| &it.0);
            let neighbours = Neighbours {
                above: &claims,
                ids: &ids,
            };
            file.proof(&mut claim, &reading, proof, &neighbours)?;
        }
        if proofs == Proofs::Now {
            claim.read_proof()?;
        }
        claims.push(claim.into());
    }
    Ok(claims)
}

/// The places of some functions of a file, and then that of a claim.
fn parts(functions: &[Arc<Definition>], claim: Span) -> Vec<Span> {
    functions.iter().map(|it| it.span).chain([claim]).collect()
}

impl File<'_> {
    /// Each is read once by itself, so that a slip shows even if no claim uses it.
    fn check_definitions(&self) -> Parsed<()> {
        for (index, tokens) in self.definitions.iter().enumerate() {
            if index == limits::NAMES {
                return fault(
                    span_of(tokens),
                    format!("there are more than the limit of {index} functions"),
                    "split the file",
                );
            }
            let earlier = &self.definitions[..index];
            if earlier.iter().any(|it| it[1].name() == tokens[1].name()) {
                return fault(
                    tokens[1].span,
                    "the file already has a function of this name",
                    "rename one",
                );
            }
            self.functions(&[tokens], &Names::of([tokens]))?;
        }
        Ok(())
    }

    fn functions(&self, lines: &[&Vec<Token>], names: &Names) -> Parsed<Vec<Arc<Definition>>> {
        let lines: Reading = lines.iter().map(|it| it.to_vec()).collect();
        let statements = syntax::statements(&lines, &self.document.text, names)?;
        let definition = |it| match it {
            Statement::Def(definition) => Some(Arc::new(definition)),
            _ => None,
        };
        Ok(statements.into_iter().filter_map(definition).collect())
    }

    /// The definitions that some lines may call, and those that these may. One that a claim's own
    /// name hides is left out.
    fn used<'a>(&'a self, lines: &'a Reading) -> Vec<&'a Vec<Token>> {
        let own: Vec<_> = lines
            .iter()
            .flat_map(|it| syntax::given_names(it))
            .map(|it| it.0)
            .collect();
        let mut unused: Vec<_> = self
            .definitions
            .iter()
            .filter(|it| it[1].name().is_some_and(|it| !own.contains(&it)))
            .collect();
        let mut open: Vec<_> = lines.iter().collect();
        let mut used = Vec::new();
        while !unused.is_empty()
            && let Some(line) = open.pop()
        {
            let called: Vec<_> = line
                .windows(2)
                .filter(|it| it[1].nesting() > 0)
                .filter_map(|it| it[0].name())
                .collect();
            // A call may have factors before it, as ηg(x) does.
            let is_called = |definition: &mut &Vec<Token>| {
                called
                    .iter()
                    .any(|it| it.ends_with(definition[1].name().unwrap_or("")))
            };
            let found: Vec<_> = unused.extract_if(.., is_called).collect();
            used.extend(&found);
            open.extend(found);
        }
        used.sort_by_key(|it: &&Vec<Token>| it[0].span);
        used
    }

    fn claim(&self, id: &str, block: &Block, reading: &Reading) -> Parsed<Written> {
        let document = self.document;
        let lines = syntax::lines(reading);
        let used = self.used(&lines);
        let names = Names::of(lines.iter().chain(used.iter().copied()));
        let statements = syntax::statements(&lines, &document.text, &names)?;
        let program = Arc::new(Program {
            functions: self.functions(&used, &names)?,
            statements: statements.into_iter().map(Arc::new).collect(),
            guards: 0..0,
            induction: None,
            cites_hessian: false,
        });
        let instances = Instances::new(program.clone(), None)?;
        let is_relation = |it: &&Statement| matches!(it, Statement::Relation(_));
        let relations = program.shown().filter(is_relation).count();
        if relations == 0 {
            let message = format!("the claim `{id}` has no relation");
            return fault(
                span_of(&block.head),
                message,
                "end it with a line such as `lhs <= rhs`",
            );
        }
        let mut clauses: Vec<_> = reading
            .iter()
            .map(|tokens| document.typed(span_of(tokens)))
            .collect();
        clauses.rotate_right(if lines.len() == reading.len() {
            relations
        } else {
            0
        });
        Ok(Written {
            id: id.into(),
            statement: clauses.join("; "),
            typeset: Typeset::new(&instances),
            instances,
            document: document.clone(),
            span: block.span(),
            parts: parts(&program.functions, block.span()),
            proof: None,
        })
    }

    /// The names of a proof do not change how its claim is read.
    fn proof(
        &self,
        claim: &mut Written,
        reading: &Reading,
        proof: &[Vec<Token>],
        neighbours: &Neighbours,
    ) -> Parsed<()> {
        let all = [&syntax::lines(reading)[..], proof].concat();
        let used = self.used(&all);
        let names = Names::of(all.iter().chain(used.iter().copied()));
        let mut program = claim.instances.program().clone();
        for function in self.functions(&used, &names)? {
            if program.functions.iter().all(|it| it.span != function.span) {
                program.functions.push(function);
            }
        }
        claim.parts = parts(&program.functions, claim.span);
        let lines = syntax::proof_lines(proof, &self.document.text, &names)?;
        add_proof(claim, program, lines, neighbours)
    }
}
