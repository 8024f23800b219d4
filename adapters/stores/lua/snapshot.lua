local talk = shard .. 'talk:' .. ARGV[2]

if is_newer(talk) then return 'newer' end
return {call('HGET', talk, 'state')}
