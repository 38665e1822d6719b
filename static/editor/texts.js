/**
 * Looks texts up in a catalogue of the WebExtension form. Keys are given without their prefix.
 * @param {Record<string, {message: string}>} messages
 * @param {string} [prefix]
 * @returns {import("./types.js").Texts}
 */
export function createTexts(messages, prefix = "editor_") {
  return (key, values = {}) => {
    const message = messages[prefix + key]?.message ?? key;
    return message.replace(/\$(\w+)\$/g, (whole, name) => String(values[name.toLowerCase()] ?? whole));
  };
}

/**
 * @param {import("./types.js").Problem} problem
 * @param {import("./types.js").Texts} texts
 */
export function describeProblem({ code, wording, block, other, values, message }, texts) {
  const key = `problem_${wording ?? code}`;
  return message ?? texts(key, { block: (block ?? 0) + 1, other: (other ?? 0) + 1, ...values });
}
