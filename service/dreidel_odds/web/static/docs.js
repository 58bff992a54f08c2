/* global SwaggerUIBundle */
// The validator badge is off because it would call another host.
// @ts-expect-error: docs.html loads it first
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#docs", validatorUrl: null });
