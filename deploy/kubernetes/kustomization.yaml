apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: quotebot
resources: [web.yaml, worker.yaml, redis.yaml, ingress.yaml]
images:
  # Where you pushed the image.
  - name: quotebot
    newName: registry.example.com/quotebot
    newTag: 0.1.0
