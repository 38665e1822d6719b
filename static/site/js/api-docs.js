/** Swagger UI, over MoB's OpenAPI schema. */
const root = /** @type {HTMLElement} */ (document.getElementById("api-docs"));
const csrfField = /** @type {HTMLInputElement} */ (document.querySelector("[name=csrfmiddlewaretoken]"));

Reflect.get(window, "SwaggerUIBundle")({
  domNode: root,
  url: root.dataset.schema,
  validatorUrl: null,
  /** @param {{headers: Record<string, string>}} request */
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": csrfField.value } }),
});

export {};
