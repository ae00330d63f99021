<abi-corpus version='2.1' soname='libzeno-server.so.0.1'>
  <elf-function-symbols>
    <elf-symbol name='zeno_server_main' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='server_main.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='type-id-1'/>
    <type-decl name='char' size-in-bits='8' id='type-id-2'/>
    <type-decl name='double' size-in-bits='64' id='type-id-3'/>
    <type-decl name='int' size-in-bits='32' id='type-id-4'/>
    <array-type-def dimensions='1' type-id='type-id-5' size-in-bits='128' id='type-id-6'>
      <subrange length='4' type-id='type-id-7' id='type-id-8'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='type-id-9'/>
    <class-decl name='zeno_game' size-in-bits='2048' is-struct='yes' visibility='default' id='type-id-10'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='get_info' type-id='type-id-11' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='get_player' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='get_spawn' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='get_marker' type-id='type-id-13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='find_marker' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='find_players' type-id='type-id-15' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='get_rule' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='duration' type-id='type-id-17' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='config_number' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='config_flag' type-id='type-id-19' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='config_text' type-id='type-id-20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='damage' type-id='type-id-21' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='heal' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='kill' type-id='type-id-23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='knock_back' type-id='type-id-24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='stun' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='teleport' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='fire' type-id='type-id-27' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='spawn' type-id='type-id-28' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='start_time_effect' type-id='type-id-29' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='set_speed' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='set_team' type-id='type-id-23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='set_field' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='set_match_field' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='set_score' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='add_score' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='clear_arrows' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='restart_round' type-id='type-id-31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='change_map' type-id='type-id-32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='send' type-id='type-id-33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1920'>
        <var-decl name='log' type-id='type-id-34' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1984'>
        <var-decl name='fail' type-id='type-id-35' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_hit' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-36'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='victim' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='shooter' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arrow' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='damage' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='position' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='direction' type-id='type-id-39' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_info' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-40'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tick' type-id='type-id-41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='time' type-id='type-id-41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tick_rate' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='max_players' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='player_count' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='map_number' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='spawn_count' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='marker_count' type-id='type-id-37' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_neighbour' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-42'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='player' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='type-id-39' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_place' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-43'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='yaw_degrees' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='type-id-38' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_player' size-in-bits='960' is-struct='yes' visibility='default' id='type-id-44'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='token_id' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='is_bot' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='alive' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='grounded' type-id='type-id-1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='buttons' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='health' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='score' type-id='type-id-5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='deaths' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='team' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='fields' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='position' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='velocity' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='yaw_degrees' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='pitch_degrees' type-id='type-id-3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_shot' size-in-bits='576' is-struct='yes' visibility='default' id='type-id-45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='arrow' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='shooter' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='from' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='target' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='target_player' type-id='type-id-37' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_game_xyz' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-46'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='type-id-3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='zeno_mode' size-in-bits='896' is-struct='yes' visibility='default' id='type-id-47'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='version' type-id='type-id-37' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='create' type-id='type-id-48' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='destroy' type-id='type-id-49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='join' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='leave' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='message' type-id='type-id-51' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='cast' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='hit' type-id='type-id-53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='fell' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='death' type-id='type-id-54' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='round' type-id='type-id-55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='tick' type-id='type-id-55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='map_failed' type-id='type-id-56' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='type-id-4' id='type-id-57'/>
    <typedef-decl name='__int64_t' type-id='type-id-9' id='type-id-58'/>
    <typedef-decl name='__uint32_t' type-id='type-id-59' id='type-id-60'/>
    <typedef-decl name='int32_t' type-id='type-id-57' id='type-id-5'/>
    <typedef-decl name='int64_t' type-id='type-id-58' id='type-id-41'/>
    <typedef-decl name='size_t' type-id='type-id-7' id='type-id-61'/>
    <typedef-decl name='uint32_t' type-id='type-id-60' id='type-id-37'/>
    <typedef-decl name='zeno_game' type-id='type-id-10' id='type-id-62'/>
    <typedef-decl name='zeno_game_hit' type-id='type-id-36' id='type-id-63'/>
    <typedef-decl name='zeno_game_info' type-id='type-id-40' id='type-id-64'/>
    <typedef-decl name='zeno_game_neighbour' type-id='type-id-42' id='type-id-65'/>
    <typedef-decl name='zeno_game_place' type-id='type-id-43' id='type-id-66'/>
    <typedef-decl name='zeno_game_player' type-id='type-id-44' id='type-id-67'/>
    <typedef-decl name='zeno_game_shot' type-id='type-id-45' id='type-id-68'/>
    <typedef-decl name='zeno_game_xyz' type-id='type-id-46' id='type-id-39'/>
    <typedef-decl name='zeno_mode' type-id='type-id-47' id='type-id-69'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-59'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-7'/>
    <pointer-type-def type-id='type-id-70' size-in-bits='64' id='type-id-53'/>
    <pointer-type-def type-id='type-id-71' size-in-bits='64' id='type-id-52'/>
    <pointer-type-def type-id='type-id-72' size-in-bits='64' id='type-id-31'/>
    <pointer-type-def type-id='type-id-73' size-in-bits='64' id='type-id-32'/>
    <pointer-type-def type-id='type-id-74' size-in-bits='64' id='type-id-19'/>
    <pointer-type-def type-id='type-id-75' size-in-bits='64' id='type-id-29'/>
    <pointer-type-def type-id='type-id-76' size-in-bits='64' id='type-id-14'/>
    <pointer-type-def type-id='type-id-77' size-in-bits='64' id='type-id-27'/>
    <pointer-type-def type-id='type-id-78' size-in-bits='64' id='type-id-25'/>
    <pointer-type-def type-id='type-id-79' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-80' size-in-bits='64' id='type-id-21'/>
    <pointer-type-def type-id='type-id-81' size-in-bits='64' id='type-id-23'/>
    <pointer-type-def type-id='type-id-82' size-in-bits='64' id='type-id-30'/>
    <pointer-type-def type-id='type-id-83' size-in-bits='64' id='type-id-28'/>
    <pointer-type-def type-id='type-id-84' size-in-bits='64' id='type-id-24'/>
    <pointer-type-def type-id='type-id-85' size-in-bits='64' id='type-id-26'/>
    <pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-33'/>
    <pointer-type-def type-id='type-id-87' size-in-bits='64' id='type-id-13'/>
    <pointer-type-def type-id='type-id-88' size-in-bits='64' id='type-id-12'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-89'/>
    <pointer-type-def type-id='type-id-89' size-in-bits='64' id='type-id-90'/>
    <qualified-type-def type-id='type-id-2' const='yes' id='type-id-91'/>
    <pointer-type-def type-id='type-id-91' size-in-bits='64' id='type-id-38'/>
    <pointer-type-def type-id='type-id-92' size-in-bits='64' id='type-id-20'/>
    <qualified-type-def type-id='type-id-63' const='yes' id='type-id-93'/>
    <pointer-type-def type-id='type-id-93' size-in-bits='64' id='type-id-94'/>
    <qualified-type-def type-id='type-id-68' const='yes' id='type-id-95'/>
    <pointer-type-def type-id='type-id-95' size-in-bits='64' id='type-id-96'/>
    <qualified-type-def type-id='type-id-69' const='yes' id='type-id-97'/>
    <pointer-type-def type-id='type-id-97' size-in-bits='64' id='type-id-98'/>
    <pointer-type-def type-id='type-id-99' size-in-bits='64' id='type-id-16'/>
    <pointer-type-def type-id='type-id-100' size-in-bits='64' id='type-id-18'/>
    <pointer-type-def type-id='type-id-101' size-in-bits='64' id='type-id-17'/>
    <pointer-type-def type-id='type-id-102' size-in-bits='64' id='type-id-15'/>
    <pointer-type-def type-id='type-id-103' size-in-bits='64' id='type-id-11'/>
    <pointer-type-def type-id='type-id-104' size-in-bits='64' id='type-id-49'/>
    <pointer-type-def type-id='type-id-105' size-in-bits='64' id='type-id-55'/>
    <pointer-type-def type-id='type-id-106' size-in-bits='64' id='type-id-56'/>
    <pointer-type-def type-id='type-id-107' size-in-bits='64' id='type-id-50'/>
    <pointer-type-def type-id='type-id-108' size-in-bits='64' id='type-id-54'/>
    <pointer-type-def type-id='type-id-109' size-in-bits='64' id='type-id-51'/>
    <pointer-type-def type-id='type-id-110' size-in-bits='64' id='type-id-34'/>
    <pointer-type-def type-id='type-id-111' size-in-bits='64' id='type-id-112'/>
    <pointer-type-def type-id='type-id-113' size-in-bits='64' id='type-id-48'/>
    <pointer-type-def type-id='type-id-114' size-in-bits='64' id='type-id-35'/>
    <pointer-type-def type-id='type-id-62' size-in-bits='64' id='type-id-115'/>
    <pointer-type-def type-id='type-id-65' size-in-bits='64' id='type-id-116'/>
    <pointer-type-def type-id='type-id-66' size-in-bits='64' id='type-id-117'/>
    <pointer-type-def type-id='type-id-67' size-in-bits='64' id='type-id-118'/>
    <type-decl name='variadic parameter type' id='type-id-119'/>
    <type-decl name='void' id='type-id-111'/>
    <function-decl name='zeno_server_main' mangled-name='zeno_server_main' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='zeno_server_main'>
      <parameter type-id='type-id-4'/>
      <parameter type-id='type-id-90'/>
      <parameter type-id='type-id-98'/>
      <return type-id='type-id-4'/>
    </function-decl>
    <function-type size-in-bits='64' id='type-id-70'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-94'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-71'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-72'>
      <parameter type-id='type-id-115'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-73'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-74'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-1'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-75'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-76'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-117'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-77'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-96'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-85'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-39'/>
      <parameter type-id='type-id-39'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-83'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-39'/>
      <parameter type-id='type-id-3'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-84'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-39'/>
      <parameter type-id='type-id-3'/>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-78'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-3'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-79'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-5'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-80'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-5'/>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-81'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-82'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-5'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-86'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-61'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-87'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-117'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-88'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-118'/>
      <return type-id='type-id-1'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-103'>
      <parameter type-id='type-id-115'/>
      <return type-id='type-id-64'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-92'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-38'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-99'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-3'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-100'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter type-id='type-id-3'/>
      <parameter type-id='type-id-3'/>
      <parameter type-id='type-id-3'/>
      <return type-id='type-id-3'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-101'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-3'/>
      <return type-id='type-id-41'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-102'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-39'/>
      <parameter type-id='type-id-3'/>
      <parameter type-id='type-id-116'/>
      <parameter type-id='type-id-61'/>
      <return type-id='type-id-61'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-104'>
      <parameter type-id='type-id-112'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-105'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-106'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-107'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-108'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-37'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-109'>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-37'/>
      <parameter type-id='type-id-112'/>
      <parameter type-id='type-id-61'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-110'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter is-variadic='yes'/>
      <return type-id='type-id-111'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-113'>
      <parameter type-id='type-id-115'/>
      <return type-id='type-id-112'/>
    </function-type>
    <function-type size-in-bits='64' id='type-id-114'>
      <parameter type-id='type-id-115'/>
      <parameter type-id='type-id-38'/>
      <parameter is-variadic='yes'/>
      <return type-id='type-id-112'/>
    </function-type>
  </abi-instr>
</abi-corpus>
