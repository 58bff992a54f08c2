// The validator badge is off because it would call another host.
SwaggerUIBundle({ url: "openapi.yaml", dom_id: "#docs", validatorUrl: null });
