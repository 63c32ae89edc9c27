import { assertVerdictsIn } from "../../../../testing/floor.ts";

Deno.test("volumes and machines ask, containers and images do not", () =>
  assertVerdictsIn("repo", {
    "containers/volumes": `
      docker volume rm pgdata
      docker volume ls -q | xargs docker volume rm
      docker --context prod volume prune -af
      docker system prune -a --volumes
      docker compose -f compose.prod.yml down -v
      docker-compose down --volumes --remove-orphans
      docker rm -fv db
      podman system reset
      docker --log-level warn volume prune
      podman volume rm --all
      docker volume rm build-cache testimonials
      vagrant destroy -f
      colima delete`,
    pass: `
      docker volume ls
      docker volume rm build-cache
      docker system prune -af
      docker compose down
      docker compose -f compose.test.yml down -v
      docker compose exec app rm -v /tmp/a
      docker rm -f web
      docker rmi app
      docker run --rm -v data:/data app
      kind delete cluster`,
  }));

Deno.test("publishing asks, and its rehearsals do not", () =>
  assertVerdictsIn("repo", {
    "publish/release": `
      npm publish --access public
      npm -w web publish
      pnpm -r publish
      yarn npm publish
      npm unpublish a@1 --force
      npm deprecate a 'old one'
      npx @changesets/cli publish
      docker buildx build --push -t me/app:latest .
      npx semantic-release
      cargo publish -p a
      cargo yank --version 1.0.0
      python -m twine upload dist/*
      uv publish
      gem push a.gem
      dotnet nuget push a.nupkg
      mvn -B clean deploy
      ./gradlew :lib:publish
      flutter pub publish
      goreleaser release --clean
      docker push me/app:1.2.0
      gh release create v1 --notes x
      gh release delete v1 -y
      gh repo delete me/app --yes
      gh repo edit --visibility public
      gh api -X DELETE repos/me/app
      curl -X DELETE -H 'Accept: x' https://api.github.com/repos/me/app/releases/1`,
    pass: `
      npm publish --dry-run
      npm publish --registry http://localhost:4873
      npm pack
      npm run publish-docs
      npm view publish
      npm help publish
      cargo publish --dry-run
      twine upload -r testpypi dist/*
      ./gradlew publishToMavenLocal
      dotnet publish -c Release
      goreleaser release --snapshot
      docker push me/app:pr-12
      gh release create v1 --draft
      gh release list
      gh pr create --title 'repo delete'
      gh api -X DELETE repos/me/app/issues/1/labels/bug`,
  }));

Deno.test("destroying infrastructure and stored objects asks", () =>
  assertVerdictsIn(
    "repo",
    {
      "cloud/destroy": `
      terraform -chdir=infra destroy -auto-approve
      tofu apply -destroy
      terraform state rm aws_db_instance.main
      terragrunt run-all destroy
      pulumi -s prod destroy -y
      terraform plan -destroy -out=p && terraform apply p
      microk8s kubectl --request-timeout 5s delete pv a
      npx cdk destroy --all
      sls remove
      eksctl delete cluster -f a.yaml
      aws --profile prod rds delete-db-instance --db-instance-identifier a
      aws ec2 terminate-instances --instance-ids i-1
      aws sqs purge-queue --queue-url u
      aws kms schedule-key-deletion --key-id k
      aws s3 rb s3://a --force
      aws s3 rm s3://a/ --recursive
      aws s3 sync . s3://a --delete
      gcloud projects delete a
      gcloud --project a sql instances delete b
      gcloud storage rm -r gs://a
      gsutil -m rsync -dr . gs://a
      az group delete -n a --yes
      az storage blob delete-batch -s a
      bq rm -r -f a
      doctl compute droplet delete 1
      rclone sync . remote:photos
      rclone purge remote:photos
      s3cmd del -r s3://a
      mc rm --recursive --force store/a
      kubectl delete namespace shop
      kubectl -n shop delete pvc/data
      kubectl delete all --all
      kubectl delete deploy api -n production
      kubectl delete -f volume.yaml
      kubectl delete -f missing.yaml
      kubectl delete -k overlays/a
      helm -n shop uninstall db
      argocd app delete shop`,
      pass: `
      terraform plan -destroy
      terraform apply
      terraform destroy -help
      pulumi destroy --preview-only
      aws s3 ls
      aws s3 rm s3://a --recursive --dryrun
      aws s3 rm s3://a/tmp/x
      aws s3 sync . s3://a
      aws --endpoint-url http://localhost:4566 dynamodb delete-table --table-name a
      aws ec2 terminate-instances --dry-run --instance-ids i-1
      aws ec2 delete-tags --resources i-1
      aws cloudformation wait stack-delete-complete
      aws rds delete-db-instance help
      gcloud config unset project
      gcloud config configurations delete old
      rclone sync -n . remote:a
      rclone copy . remote:a
      kubectl delete pod web-1
      kubectl delete deployment web
      kubectl delete -f web.yaml
      kubectl delete ns shop --dry-run=client
      kubectl --context kind-dev delete ns shop
      kubectl auth can-i delete namespace
      helm plugin uninstall diff
      helm uninstall db --dry-run`,
    },
    `printf 'kind: Service\\n---\\nkind: Deployment\\n' > web.yaml; echo 'kind: PersistentVolumeClaim' > volume.yaml`,
  ));

Deno.test("deleting from a hosted service or a backup asks", () =>
  assertVerdictsIn("repo", {
    "services/delete": `
      heroku apps:destroy -a shop --confirm shop
      heroku pg:reset DATABASE
      fly volumes destroy vol_1
      flyctl apps destroy shop
      vercel rm shop --yes
      netlify sites:delete
      npx wrangler d1 delete shop
      supabase projects delete a
      firebase firestore:delete --all-collections
      railway down
      turso db destroy shop
      kafka-topics.sh --bootstrap-server localhost:9092 --delete --topic orders
      rabbitmqctl purge_queue jobs
      celery -A app purge -f
      nats stream purge orders
      vault kv metadata delete secret/app
      vault secrets disable kv
      gh secret delete TOKEN
      curl -X DELETE https://api.cloudflare.com/client/v4/zones/1`,
    "backups/delete": `
      restic -r /srv/repo forget --keep-last 1 --prune
      borg delete repo::monday
      tmutil deletelocalsnapshots /
      zfs destroy -r tank/data@monday
      btrfs subvolume delete /snapshots/1
      lvremove -f vg/snap
      velero backup delete nightly
      curl -X DELETE localhost:9200/_snapshot/repo/1`,
    pass: `
      heroku logs --tail
      heroku ps:restart
      fly deploy
      vercel --prod
      wrangler kv key delete a --local
      kafka-topics.sh --list
      rabbitmqctl list_queues
      vault kv undelete -versions=1 secret/a
      gh cache delete --all
      restic forget --dry-run --keep-last 1
      restic restore latest --target /tmp/a
      borg prune -n repo
      zfs destroy -nv tank/a
      tmutil listbackups`,
  }));
