// TF-IDF as scikit-learn's TfidfVectorizer has it. A document is a list of words, each a number.
//
// A matrix is sparse: row i has `values[k]` in column `columns[k]`, for k from `starts[i]` up to `starts[i + 1]`.
export class TfIdf {
  columnOf = new Map();

  // It knows only the words of the `documents` that are learned from.
  constructor(documents) {
    const holders = new Map();
    for (const word of documents.flatMap((words) => [...new Set(words)])) holders.set(word, (holders.get(word) ?? 0) + 1);
    this.words = [...holders.keys()];
    this.words.forEach((word, column) => this.columnOf.set(word, column));
    this.idf = this.words.map((word) => 1 + Math.log((1 + documents.length) / (1 + holders.get(word))));
  }

  matrix(documents) {
    const [starts, columns, values] = [[0], [], []];
    for (const words of documents) {
      const row = new Map();
      for (const word of words) {
        const column = this.columnOf.get(word);
        if (column !== undefined) row.set(column, (row.get(column) ?? 0) + this.idf[column]);
      }
      const length = Math.hypot(...row.values());
      for (const [column, value] of row) {
        columns.push(column);
        values.push(value / length);
      }
      starts.push(columns.length);
    }
    return {
      height: documents.length,
      width: this.words.length,
      starts: Int32Array.from(starts),
      columns: Int32Array.from(columns),
      values: Float64Array.from(values),
    };
  }
}
