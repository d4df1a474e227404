// Marks and cuts the stretches of a WebAssembly module's code.
//
// A stretch begins wherever a branch may land or fall through, and runs to the end of the block around it. Control
// is structured, so the only way into a stretch is its first instruction: one that nothing has entered can be
// replaced by a trap. Every other byte stays, and so do the addresses of the data and the places in the table.
import parser from 'wasmparser';
import { afterLeb128, leb128, sized } from '../../scripts/leb128.mjs';

const { BinaryReader, BinaryReaderState: State, ExternalKind, OperatorCode: Op, SectionCode } = parser;

const PAGE_BYTES = 65_536;
/** Short ways round, such as another probe of a hash table, depend on addresses and cost little to keep. */
const LEAST_CUT_BYTES = 64;
/** The glue calls these while it handles exceptions, and might take a trap in them for one. */
const GLUE_EXPORTS = /^__(wbindgen|externref)_/;

/** The reader stands at the first instruction. `from` is where the function's locals are declared. */
function readBody(reader, from) {
  const body = { from, stretches: [], callees: new Set() };
  const blocks = [[]];
  const begin = () => {
    const stretch = { from: reader.position };
    body.stretches.push(stretch);
    blocks.at(-1).push(stretch);
  };
  const close = () => {
    for (const stretch of blocks.pop()) stretch.to = reader.position - 1;
  };
  begin();
  while (reader.read() && reader.state === State.CODE_OPERATOR) {
    const { code, funcIndex } = reader.result;
    if (code === Op.try || code === Op.try_table) throw new Error('blocks that catch are not supported');
    if (code === Op.call) body.callees.add(funcIndex);
    if (code === Op.else || code === Op.end) close();
    if (code === Op.block || code === Op.loop || code === Op.if || code === Op.else) blocks.push([]);
    const mayBeSkipped = code === Op.if || code === Op.else || code === Op.br_if || code === Op.end;
    if (mayBeSkipped && blocks.length > 0) begin();
  }
  body.to = reader.position;
  return body;
}

export class Stretches {
  sections = [];
  bodies = [];
  importedFunctions = 0;
  glueFunctions = [];
  count = 0;
  entered = new Set();

  constructor(bytes) {
    this.bytes = bytes;
    const reader = new BinaryReader();
    reader.setData(new Uint8Array(bytes).buffer, 0, bytes.length);
    for (let before = 0; reader.read() && reader.state !== State.END_WASM; before = reader.position) {
      this.note(reader, before);
    }
    for (const body of this.bodies) {
      body.stretches = body.stretches.filter(
        ({ from, to }, index) => index === 0 || to - from >= LEAST_CUT_BYTES,
      );
      for (const stretch of body.stretches) stretch.number = this.count++;
    }
  }

  note(reader, before) {
    const { state, result, position } = reader;
    if (state === State.ERROR) throw reader.error;
    if (state === State.BEGIN_SECTION) {
      this.sections.push({ id: result.id, header: before, from: position });
      if (result.id === SectionCode.Custom || result.id === SectionCode.Data) reader.skipSection();
    }
    if (state === State.END_SECTION) this.sections.at(-1).to = position;
    if (state === State.IMPORT_SECTION_ENTRY && result.kind === ExternalKind.Function)
      this.importedFunctions += 1;
    if (state === State.MEMORY_SECTION_ENTRY) this.pages = result.limits.initial;
    if (state === State.EXPORT_SECTION_ENTRY && result.kind === ExternalKind.Function) {
      if (GLUE_EXPORTS.test(Buffer.from(result.field).toString())) this.glueFunctions.push(result.index);
    }
    if (state === State.BEGIN_FUNCTION_BODY) {
      // The first function comes after the count of them.
      const sizeAt = this.bodies.length > 0 ? before : afterLeb128(this.bytes, this.sections.at(-1).from);
      this.bodies.push(readBody(reader, afterLeb128(this.bytes, sizeAt)));
    }
  }

  /** Notes the marks that an instance of `marking()` has set, and says whether any is new. */
  takeMarks(memory) {
    const set = new Uint8Array(memory.buffer, this.pages * PAGE_BYTES, this.count);
    const known = this.entered.size;
    for (let number = set.indexOf(1); number >= 0; number = set.indexOf(1, number + 1))
      this.entered.add(number);
    return this.entered.size > known;
  }

  /** The module in which each stretch sets its mark. Those lie in added pages, where the allocator never looks. */
  marking() {
    const pages = this.pages + Math.ceil(this.count / PAGE_BYTES);
    const store = [Op.i32_const, 0, Op.i32_const, 1, Op.i32_store8, 0];
    const code = this.code(({ stretches }) =>
      stretches.map(({ from, number }) => [
        from,
        from,
        [...store, ...leb128(this.pages * PAGE_BYTES + number)],
      ]),
    );
    return this.with({
      [SectionCode.Code]: code,
      [SectionCode.Memory]: Buffer.from([1, 0, ...leb128(pages)]),
    });
  }

  /** The module with a trap in place of each stretch that has no mark. */
  cut() {
    const whole = this.reachedFrom(this.glueFunctions);
    const code = this.code((body) => {
      if (whole.has(body)) return [];
      const [first] = body.stretches;
      // A function that is never called needs no locals either.
      if (!this.entered.has(first.number)) return [[body.from, first.to, [0, Op.unreachable]]];
      const cuts = [];
      for (const { from, to, number } of body.stretches) {
        if (!this.entered.has(number) && from >= (cuts.at(-1)?.[1] ?? 0))
          cuts.push([from, to, [Op.unreachable]]);
      }
      return cuts;
    });
    return this.with({ [SectionCode.Code]: code });
  }

  reachedFrom(functions) {
    const bodyOf = (index) => this.bodies[index - this.importedFunctions];
    const reached = new Set(functions.map(bodyOf));
    for (const body of reached) for (const callee of body?.callees ?? []) reached.add(bodyOf(callee));
    return reached;
  }

  /** A code section. `editsOf` gives a body's edits in order, each as `[from, to, bytes]`. */
  code(editsOf) {
    const bodies = this.bodies.map((body) => {
      const pieces = [];
      let done = body.from;
      for (const [from, to, bytes] of editsOf(body)) {
        pieces.push(this.bytes.subarray(done, from), Buffer.from(bytes));
        done = to;
      }
      return sized(Buffer.concat([...pieces, this.bytes.subarray(done, body.to)]));
    });
    return Buffer.concat([Buffer.from(leb128(this.bodies.length)), ...bodies]);
  }

  with(contents) {
    const sections = this.sections.flatMap(({ id, header, to }) =>
      contents[id] ? [Buffer.from([id]), sized(contents[id])] : [this.bytes.subarray(header, to)],
    );
    return Buffer.concat([this.bytes.subarray(0, this.sections[0].header), ...sections]);
  }
}
