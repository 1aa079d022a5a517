//! The statements of a claim, and the names that they give.

use super::builder::{Builder, Count, Stop, Typed};
use super::comparisons::{assume, relate};
use super::graph::{GRAPHS, Id, Op, Values, Variable};
use super::node::Ranged;
use super::symbolic::Index;
use super::words::{self, CONSTANTS, Constant, NUMBER, RESERVED, Type, lookup};
use crate::syntax::{Definition, Domain, Expr, Name, Parsed, Statement, fault, lettered, lowered};
use minimax_check_core::expect::Pool;
use minimax_check_core::limits;

const RANGE: &str = "write `for v in X` or `for t in (a, b)`; a net goes in `max(v in N: …)`";

/// Why nothing can have this name.
fn reserved(name: &str) -> Option<&'static str> {
    match lookup(&CONSTANTS, name) {
        Some(Constant::N) => Some("limit it with `assume n <= 10`"),
        Some(_) => Some("it is derived from the problem; limit it with `assume`"),
        None => (RESERVED.contains(&name) || words::is_fixed_function(name))
            .then_some("choose another name"),
    }
}

fn refuse(name: &Name, obstacle: Option<&str>) -> Parsed<()> {
    let shown: String = name.text.chars().take(60).collect();
    let message = || format!("`{shown}` cannot be defined here");
    obstacle.map_or(Ok(()), |advice| fault(name.span, message(), advice))
}

impl<'a> Builder<'a> {
    pub fn statement(&mut self, statement: &'a Statement) -> Parsed<()> {
        let is_outermost = self.expansion.iterations == 0;
        let mut defined = None;
        match statement {
            Statement::Assume(premises) => assume(self, premises)?,
            Statement::For(name, domain) => {
                let value = self.define(name, |it| it.input(name, domain))?;
                if let (Domain::Steps(steps), true) = (domain, self.is_in_proof) {
                    let last = self.index(&steps[1])?;
                    self.name_draws(value.id, last);
                }
                defined = Some(value);
            }
            Statement::Let(name, value) => {
                let value = self.define(name, |it| it.expression_or_net(value))?;
                if is_outermost && self.kind(value) != Type::Net {
                    self.graph.lets.push((name.text.clone(), value.id));
                }
                defined = Some(value);
            }
            Statement::Draw(name, is_index) => {
                self.define(name, |it| it.draw(name, *is_index))?;
            }
            Statement::Def(definition) => self.define_function(definition)?,
            Statement::Find(find) => self.find(find)?,
            Statement::Iterate(iteration) => self.iterate(iteration)?,
            Statement::Update(name, value) => self.update(name, value)?,
            // The steps of a proof by induction read it.
            Statement::Invariant(..) => {}
            Statement::Relation(chain) => relate(self, chain)?,
        }
        if is_outermost {
            self.defined.extend(defined.map(|it| it.id));
            self.outermost = self.scope.len();
        }
        Ok(())
    }

    /// Why a statement cannot give this name.
    fn obstacle(&self, name: &str) -> Option<&'static str> {
        let is_function = self.functions.iter().any(|it| it.name.text == name);
        Some(match reserved(name) {
            Some(advice) => advice,
            _ if is_function || self.binding(name).is_some() => {
                "it is defined above; choose another name"
            }
            _ if self.used.iter().any(|known| known == name) => {
                "it is used above; move this line before that use"
            }
            _ if name.len() > 60 || self.scope.len() >= limits::NAMES => {
                "a claim may define 200 names of up to 60 letters"
            }
            _ => return None,
        })
    }

    pub fn define(
        &mut self,
        name: &Name,
        value: impl FnOnce(&mut Self) -> Parsed<Typed>,
    ) -> Parsed<Typed> {
        refuse(name, self.obstacle(&name.text))?;
        let value = value(self)?;
        if self.used.contains(&name.text) {
            return fault(
                name.span,
                format!("`{}` is used in its own definition", name.text),
                "choose another name",
            );
        }
        self.bind(&name.text, value.id);
        Ok(value)
    }

    /// A parameter, or the variable of a sum. It may hide a name for as long as it lasts.
    pub fn bind_local(&mut self, name: &Name, value: Id) -> Parsed<()> {
        refuse(name, reserved(&name.text))?;
        self.bind(&name.text, value);
        Ok(())
    }

    pub fn define_function(&mut self, definition: &'a Definition) -> Parsed<()> {
        let Definition {
            name, parameters, ..
        } = definition;
        let is_point = words::is_value(&name.text)
            && words::constant(&name.text).is_none()
            && name.text.len() <= 2;
        let is_parameter = lookup(&words::PARAMETERS, &name.text).is_some();
        let taken = (is_point || is_parameter).then_some("choose another name");
        refuse(name, self.obstacle(&name.text).or(taken))?;
        for (index, parameter) in parameters.iter().enumerate() {
            let is_same = |it: &Name| it.text == parameter.text;
            if parameters[..index].iter().any(is_same) {
                return refuse(parameter, Some("give each parameter its own name"));
            }
        }
        self.functions.push(definition);
        Ok(())
    }

    /// The number of one more draw.
    pub fn new_draw(&mut self, name: &Name, shown: String, pool: Pool) -> Parsed<usize> {
        let number = self.graph.draws.len();
        if number == limits::TEXT_DRAWS {
            let message = format!("the claim makes more than the limit of {number} draws");
            return fault(name.span, message, "take fewer steps");
        }
        self.graph.draws.push((shown, pool));
        Ok(number)
    }

    fn draw(&mut self, name: &Name, is_index: bool) -> Parsed<Typed> {
        let is_generic = self.expansion.iterations == 1
            && self.runs.last().is_some_and(|it| it.generic.is_some());
        let step = if self.expansion.iterations > 0 && !is_generic {
            lowered(self.graph.draws.len() + 1)
        } else {
            String::new()
        };
        let pool = if is_index {
            Pool::Dataset
        } else {
            Pool::Population
        };
        let number = self.new_draw(name, lettered(&name.text) + &step, pool)?;
        let dataset = is_index.then(|| self.dataset(false, name.span));
        let draw = Op::Variable(Variable::Draw(number));
        self.push(
            draw,
            dataset.transpose()?.as_slice(),
            Type::Objective,
            name.span,
        )
    }

    /// A whole number is a literal in the graph of each of its values.
    /// With no last one, it is tried up to a limit. In a symbolic graph it stays a name, unless it has few.
    fn whole_input(&mut self, name: &Name, first: &Expr, last: Option<&Expr>) -> Parsed<Typed> {
        let span = (name.span.0, last.unwrap_or(first).span.1);
        let least = self.index(first)?;
        let most = last.map(|it| self.index(it)).transpose()?;
        if self.graph.is_symbolic && self.is_in_proof {
            let step = most.filter(|_| least == Index::literal(1));
            return match step.and_then(|it| self.generic_step_to(it)) {
                Some(id) => Ok(Typed { id, span }),
                None => self.unsupported(span, "in a proof, a whole number runs through the steps of an `iterate` with an invariant"),
            };
        }
        let is_few = |most: Index| {
            least.base.or(most.base).is_none() && most.offset - least.offset < GRAPHS as i64
        };
        if self.graph.is_symbolic && !most.is_some_and(is_few) {
            return self.any_count(name, Values::Whole, least, most);
        }
        let range = least.offset..=most.map_or(least.offset + limits::ONWARD, |it| it.offset);
        let known = self.graph.counts.len();
        if known == limits::COUNTS {
            return fault(
                span,
                format!("there are more than the limit of {known} whole numbers"),
                "fix one with `let`",
            );
        }
        match self.counts.get(known) {
            _ if range.is_empty() => self.stop(Stop::Excluded(span), span),
            None => {
                let count = Count {
                    name: name.text.clone(),
                    is_read: self.read.contains(&&*name.text)
                        && *range.start() == 1
                        && last.is_none(),
                    range,
                    has_end: last.is_some(),
                    span,
                };
                self.stop(Stop::Asks(count), span)
            }
            Some(&value) => {
                self.graph.counts.push((name.text.clone(), value));
                self.whole(value, name.span)
            }
        }
    }

    /// The input that a `for` asks for.
    fn input(&mut self, name: &Name, domain: &Domain) -> Parsed<Typed> {
        match domain {
            Domain::Set(side) => self.any_point(name.text.clone(), *side, name.span),
            Domain::Pairs => self.any_pair(name),
            Domain::Steps(steps) => self.whole_input(name, &steps[0], Some(&steps[1])),
            Domain::Onward(first)
                if self.read.contains(&&*name.text) && !self.has_run && self.count(first)? == 1 =>
            {
                self.any_whole(name)
            }
            Domain::Onward(first) => self.whole_input(name, first, None),
            Domain::Maximizers(x) => self.any_maximizer(name, x),
            Domain::Solutions { are_saddles, span } => self.any_solution(name, *are_saddles, *span),
            Domain::Samples => self.any_sample(name),
            Domain::Algorithms(reads) => self.algorithm(name, reads.as_deref(), &[]),
            Domain::Sgda(steps, reads) => self.algorithm(name, Some(reads), &steps[..]),
            Domain::Nets(radius) => {
                let radius = self.number(radius)?;
                self.refuse_random(radius, "a net")?;
                self.push(
                    Op::AnyNet(name.text.clone()),
                    &[radius],
                    Type::Net,
                    name.span,
                )
            }
            Domain::Members(set) => fault(set.span, "a `for` cannot range over this", RANGE),
            Domain::Anywhere => {
                self.push(Op::Anywhere(name.text.clone()), &[], words::X, name.span)
            }
            Domain::Range {
                from,
                to,
                closed,
                near,
                span,
            } => {
                let ends = [from]
                    .into_iter()
                    .chain(to.as_deref())
                    .chain(near.as_deref())
                    .map(|end| self.number(end))
                    .collect::<Parsed<Vec<_>>>()?;
                for end in &ends {
                    self.refuse_random(*end, "a range")?;
                }
                let ranged = Ranged {
                    name: name.text.clone(),
                    closed: *closed,
                    is_bounded: to.is_some(),
                    values: Values::Real,
                };
                let is_point = ranged.is_point(&Vec::from_iter(ends.iter().map(|it| it.id)));
                let value = self.push(Op::Ranged(ranged), &ends, NUMBER, *span)?;
                // No case holds it, so a counterexample shows it as a `let`.
                if is_point {
                    self.graph.lets.push((name.text.clone(), value.id));
                }
                Ok(value)
            }
        }
    }
}
