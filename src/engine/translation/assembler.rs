//! Writes the body of one WebAssembly function from typed expressions and named labels.

use std::ops;

use wasm_encoder::{BlockType, Function, InstructionSink, MemArg, MemArgTarget, ValType};

use crate::engine::Cell;

/// Code that leaves one value: of 64 bits if `WIDE`, and otherwise of 32.
#[derive(Clone)]
pub struct Expression<const WIDE: bool>(Vec<u8>);

/// An address, a count or a condition.
pub type Word = Expression<false>;
pub type Long = Expression<true>;

#[derive(Clone, Copy)]
pub struct Local<const WIDE: bool>(u32);

/// A place in memory.
#[derive(Clone)]
pub struct Place<const WIDE: bool> {
    base: Word,
    offset: u32,
}

/// A field of the machine, which stays at this address.
#[derive(Clone, Copy)]
pub struct Field<const WIDE: bool>(pub u32);

pub trait Value<const WIDE: bool>: Sized {
    fn get(self) -> Expression<WIDE>;
}

pub trait Target<const WIDE: bool> {
    fn assigned(self, value: Expression<WIDE>) -> Vec<u8>;
}

fn code(mut before: Vec<u8>, write: impl FnOnce(&mut InstructionSink)) -> Vec<u8> {
    write(&mut InstructionSink::new(&mut before));
    before
}

fn joined(mut first: Vec<u8>, second: &[u8]) -> Vec<u8> {
    first.extend_from_slice(second);
    first
}

impl<const WIDE: bool> Value<WIDE> for Expression<WIDE> {
    fn get(self) -> Self {
        self
    }
}

impl<const WIDE: bool> Value<WIDE> for Local<WIDE> {
    fn get(self) -> Expression<WIDE> {
        Expression(code(Vec::with_capacity(32), |sink| _ = sink.local_get(self.0)))
    }
}

impl<const WIDE: bool> Value<WIDE> for Place<WIDE> {
    fn get(self) -> Expression<WIDE> {
        let at = self.operand();
        Expression(code(self.base.0, |sink| _ = if WIDE { sink.i64_load(at) } else { sink.i32_load(at) }))
    }
}

impl<const WIDE: bool> Value<WIDE> for Field<WIDE> {
    fn get(self) -> Expression<WIDE> {
        word(0).at::<WIDE>(self.0).get()
    }
}

impl Value<false> for u32 {
    fn get(self) -> Word {
        word(self)
    }
}

impl Value<true> for i64 {
    fn get(self) -> Long {
        Expression(code(Vec::with_capacity(32), |sink| _ = sink.i64_const(self)))
    }
}

impl Value<true> for Cell {
    fn get(self) -> Long {
        self.0.cast_signed().get()
    }
}

pub fn word(value: u32) -> Word {
    Expression(code(Vec::with_capacity(32), |sink| _ = sink.i32_const(value.cast_signed())))
}

impl<const WIDE: bool> Target<WIDE> for Local<WIDE> {
    fn assigned(self, value: Expression<WIDE>) -> Vec<u8> {
        code(value.0, |sink| _ = sink.local_set(self.0))
    }
}

impl<const WIDE: bool> Target<WIDE> for Place<WIDE> {
    fn assigned(self, value: Expression<WIDE>) -> Vec<u8> {
        let at = self.operand();
        code(joined(self.base.0, &value.0), |sink| {
            _ = if WIDE { sink.i64_store(at) } else { sink.i32_store(at) }
        })
    }
}

impl<const WIDE: bool> Target<WIDE> for Field<WIDE> {
    fn assigned(self, value: Expression<WIDE>) -> Vec<u8> {
        word(0).at::<WIDE>(self.0).assigned(value)
    }
}

impl<const WIDE: bool> Place<WIDE> {
    fn operand(&self) -> MemArg {
        MemArg {
            offset: self.offset.into(),
            align: if WIDE { 3 } else { 2 },
            target: MemArgTarget::Memory(0),
            ordering: None,
        }
    }
}

/// Defines methods that take a second operand, from the instruction for each width.
macro_rules! binary {
    ($($visibility:vis $name:ident -> $result:ty: $narrow:ident $wide:ident;)*) => {
        impl<const WIDE: bool> Expression<WIDE> {$(
            $visibility fn $name(self, right: impl Value<WIDE>) -> $result {
                let operands = joined(self.0, &right.get().0);
                Expression(code(operands, |sink| _ = if WIDE { sink.$wide() } else { sink.$narrow() }))
            }
        )*}
    };
}

// Words are unsigned, and longs signed.
binary! {
    pub eq -> Word: i32_eq i64_eq;
    pub ne -> Word: i32_ne i64_ne;
    pub lt -> Word: i32_lt_u i64_lt_s;
    pub le -> Word: i32_le_u i64_le_s;
    pub gt -> Word: i32_gt_u i64_gt_s;
    pub ge -> Word: i32_ge_u i64_ge_s;
    pub lt_unsigned -> Word: i32_lt_u i64_lt_u;
    pub le_signed -> Word: i32_le_s i64_le_s;
}

macro_rules! operators {
    ($($trait:ident $name:ident: $narrow:ident $wide:ident;)*) => {$(
        impl<const WIDE: bool, Right: Value<WIDE>> ops::$trait<Right> for Expression<WIDE> {
            type Output = Self;

            fn $name(self, right: Right) -> Self {
                let operands = joined(self.0, &right.get().0);
                Expression(code(operands, |sink| _ = if WIDE { sink.$wide() } else { sink.$narrow() }))
            }
        }
    )*};
}

operators! {
    Add add: i32_add i64_add;
    Sub sub: i32_sub i64_sub;
    Mul mul: i32_mul i64_mul;
    Div div: i32_div_u i64_div_s;
    Rem rem: i32_rem_u i64_rem_s;
    BitAnd bitand: i32_and i64_and;
    BitOr bitor: i32_or i64_or;
    BitXor bitxor: i32_xor i64_xor;
    Shl shl: i32_shl i64_shl;
    Shr shr: i32_shr_u i64_shr_s;
}

impl ops::Not for Word {
    type Output = Word;

    fn not(self) -> Word {
        Expression(code(self.0, |sink| _ = sink.i32_eqz()))
    }
}

impl Word {
    pub fn at<const WIDE: bool>(self, offset: u32) -> Place<WIDE> {
        Place { base: self, offset }
    }

    pub fn widened(self) -> Long {
        Expression(code(self.0, |sink| _ = sink.i64_extend_i32_u()))
    }

    /// Computes both values, whichever it gives.
    pub fn choose<const WIDE: bool>(self, yes: impl Value<WIDE>, no: impl Value<WIDE>) -> Expression<WIDE> {
        Expression(code([yes.get().0, no.get().0, self.0].concat(), |sink| _ = sink.select()))
    }
}

impl Long {
    pub fn low(self) -> Word {
        Expression(code(self.0, |sink| _ = sink.i32_wrap_i64()))
    }

    /// The bits of the nearest float. The methods below take such bits.
    pub fn into_float(self) -> Long {
        Expression(code(self.0, |sink| _ = sink.f64_convert_i64_s().i64_reinterpret_f64()))
    }

    fn floats(self, right: Long) -> Vec<u8> {
        [self, right].map(|bits| code(bits.0, |sink| _ = sink.f64_reinterpret_i64())).concat()
    }

    pub fn with_float(self, operation: FloatOperation, right: Long) -> Long {
        Expression(code(self.floats(right), |sink| {
            let result = match operation {
                FloatOperation::Add => sink.f64_add(),
                FloatOperation::Subtract => sink.f64_sub(),
                FloatOperation::Multiply => sink.f64_mul(),
                FloatOperation::Divide => sink.f64_div(),
            };
            result.i64_reinterpret_f64();
        }))
    }

    pub fn lt_float(self, right: Long, or_equal: bool) -> Word {
        Expression(code(self.floats(right), |sink| _ = if or_equal { sink.f64_le() } else { sink.f64_lt() }))
    }

    pub fn eq_float(self, right: Long) -> Word {
        Expression(code(self.floats(right), |sink| _ = sink.f64_eq()))
    }
}

#[derive(Clone, Copy)]
pub enum FloatOperation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// The arguments of a call.
#[derive(Default)]
pub struct Arguments(Vec<u8>);

impl Arguments {
    pub fn and<const WIDE: bool>(self, value: impl Value<WIDE>) -> Arguments {
        Arguments(joined(self.0, &value.get().0))
    }

    pub fn call<const WIDE: bool>(self, function: u32) -> Expression<WIDE> {
        Expression(code(self.0, |sink| _ = sink.call(function)))
    }
}

pub fn with<const WIDE: bool>(value: impl Value<WIDE>) -> Arguments {
    Arguments(value.get().0)
}

/// An open block, by how many are open around it. A branch goes to its end, or to the start of a loop.
#[derive(Clone, Copy, Default)]
pub struct Label(u32);

/// The types of the parameters, and of the result.
pub type Signature = (Vec<ValType>, Option<ValType>);

#[derive(Default)]
pub struct Assembler {
    bytes: Vec<u8>,
    open_blocks: u32,
    parameters: usize,
    /// With the parameters first.
    locals: Vec<ValType>,
    result: Option<ValType>,
}

const fn value_type(is_wide: bool) -> ValType {
    if is_wide { ValType::I64 } else { ValType::I32 }
}

impl Assembler {
    /// Parameters are declared before any other local.
    pub fn parameter<const WIDE: bool>(&mut self) -> Local<WIDE> {
        self.parameters += 1;
        self.local()
    }

    pub fn parameters<const WIDE: bool, const COUNT: usize>(&mut self) -> [Local<WIDE>; COUNT] {
        [(); COUNT].map(|()| self.parameter())
    }

    pub fn local<const WIDE: bool>(&mut self) -> Local<WIDE> {
        self.locals.push(value_type(WIDE));
        Local(self.locals.len() as u32 - 1)
    }

    /// A new local with this value.
    pub fn keep<const WIDE: bool>(&mut self, value: impl Value<WIDE>) -> Local<WIDE> {
        let local = self.local();
        self.set(local, value);
        local
    }

    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    pub fn set<const WIDE: bool>(&mut self, target: impl Target<WIDE>, value: impl Value<WIDE>) {
        self.bytes.extend(target.assigned(value.get()));
    }

    fn opened(&mut self) -> Label {
        self.open_blocks += 1;
        Label(self.open_blocks - 1)
    }

    pub fn open_block(&mut self) -> Label {
        self.sink().block(BlockType::Empty);
        self.opened()
    }

    pub fn open_loop(&mut self) -> Label {
        self.sink().loop_(BlockType::Empty);
        self.opened()
    }

    pub fn open_if(&mut self, condition: Word) {
        self.bytes.extend(condition.0);
        self.sink().if_(BlockType::Empty);
        self.opened();
    }

    pub fn open_else(&mut self) {
        self.sink().else_();
    }

    pub fn close(&mut self) {
        self.sink().end();
        self.open_blocks -= 1;
    }

    pub fn when(&mut self, condition: Word, then: impl FnOnce(&mut Assembler)) {
        self.open_if(condition);
        then(self);
        self.close();
    }

    pub fn branch(&mut self, label: Label) {
        let depth = self.open_blocks - 1 - label.0;
        self.sink().br(depth);
    }

    pub fn branch_if(&mut self, condition: Word, label: Label) {
        let depth = self.open_blocks - 1 - label.0;
        self.bytes.extend(condition.0);
        self.sink().br_if(depth);
    }

    /// A call that takes the place of this function.
    pub fn jump(&mut self, function: u32, arguments: Arguments) {
        self.bytes.extend(arguments.0);
        self.sink().return_call(function);
    }

    /// `jump` to the function of this type in a slot of the table.
    pub fn jump_through(&mut self, slot: Word, type_index: u32, arguments: Arguments) {
        self.bytes.extend(joined(arguments.0, &slot.0));
        self.sink().return_call_indirect(0, type_index);
    }

    pub fn leave(&mut self) {
        self.sink().return_();
    }

    pub fn give<const WIDE: bool>(&mut self, result: impl Value<WIDE>) {
        self.result = Some(value_type(WIDE));
        self.bytes.extend(result.get().0);
        self.leave();
    }

    /// No path may run off the end.
    pub fn finish(mut self) -> (Signature, Function) {
        self.sink().unreachable().end();
        let mut function = Function::new_with_locals_types(self.locals.split_off(self.parameters));
        function.raw(self.bytes);
        ((self.locals, self.result), function)
    }
}
